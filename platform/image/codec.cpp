#include "platform/image/codec.hpp"

#include <memory>

#include <openssl/evp.h>
#include <png.h>
#include <turbojpeg.h>

namespace offstage::image {
namespace {

constexpr int jpeg_quality = 85;
constexpr std::size_t pixel_bytes = 4;

using Turbo = std::unique_ptr<void, decltype(&tjDestroy)>;

unsigned char* bytes_of(Image& image) { return reinterpret_cast<unsigned char*>(image.bytes.data()); }

tl::unexpected<Error> codec_failure(std::string_view cause) {
  return fail(ErrorCode::unavailable, "the image could not be converted: {}", cause);
}

Image blank(int width, int height) {
  return {ImageFormat::bgrx, width, height, std::string(pixel_bytes * width * height, '\0')};
}

Result<Image> from_jpeg(Image jpeg) {
  const Turbo turbo{tjInitDecompress(), tjDestroy};
  int subsampling = 0;
  int colours = 0;
  if (tjDecompressHeader3(turbo.get(), bytes_of(jpeg), jpeg.bytes.size(), &jpeg.width, &jpeg.height,
                          &subsampling, &colours) == 0) {
    Image pixels = blank(jpeg.width, jpeg.height);
    if (tjDecompress2(turbo.get(), bytes_of(jpeg), jpeg.bytes.size(), bytes_of(pixels), 0, 0, 0, TJPF_BGRX,
                      0) == 0) {
      return pixels;
    }
  }
  return codec_failure(tjGetErrorStr2(turbo.get()));
}

Result<Image> from_png(const Image& png) {
  png_image header{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_memory(&header, png.bytes.data(), png.bytes.size()) != 0) {
    header.format = PNG_FORMAT_BGRA;
    Image pixels = blank(static_cast<int>(header.width), static_cast<int>(header.height));
    if (png_image_finish_read(&header, nullptr, pixels.bytes.data(), 0, nullptr) != 0) return pixels;
  }
  return codec_failure(header.message);
}

Result<Image> to_png(Image pixels) {
  // libpng would take the unused byte for transparency.
  for (std::size_t at = pixel_bytes - 1; at < pixels.bytes.size(); at += pixel_bytes)
    pixels.bytes[at] = '\xFF';
  png_image header{.version = PNG_IMAGE_VERSION,
                   .width = static_cast<png_uint_32>(pixels.width),
                   .height = static_cast<png_uint_32>(pixels.height),
                   .format = PNG_FORMAT_BGRA,
                   .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  std::string buffer(size, '\0');
  if (png_image_write_to_memory(&header, buffer.data(), &size, 0, pixels.bytes.data(), 0, nullptr) == 0) {
    return codec_failure(header.message);
  }
  return Image{ImageFormat::png, pixels.width, pixels.height, buffer.substr(0, size)};
}

}  // namespace

Result<Image> to_jpeg(const Image& pixels, int quality) {
  const Turbo turbo{tjInitCompress(), tjDestroy};
  unsigned char* buffer = nullptr;
  unsigned long size = 0;
  const int status =
      tjCompress2(turbo.get(), reinterpret_cast<const unsigned char*>(pixels.bytes.data()), pixels.width, 0,
                  pixels.height, TJPF_BGRX, &buffer, &size, TJSAMP_420, quality, TJFLAG_FASTDCT);
  const std::unique_ptr<unsigned char, decltype(&tjFree)> owned{buffer, tjFree};
  if (status != 0) return codec_failure(tjGetErrorStr2(turbo.get()));
  return Image{ImageFormat::jpeg, pixels.width, pixels.height, {reinterpret_cast<char*>(buffer), size}};
}

Result<Image> convert(Image image, ImageFormat format) {
  if (image.format == format) return image;
  if (image.format != ImageFormat::bgrx) {
    TRY(Image pixels, image.format == ImageFormat::jpeg ? from_jpeg(std::move(image)) : from_png(image));
    return convert(std::move(pixels), format);
  }
  return format == ImageFormat::jpeg ? to_jpeg(image, jpeg_quality) : to_png(std::move(image));
}

std::string base64(const std::string& bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                  reinterpret_cast<const unsigned char*>(bytes.data()), static_cast<int>(bytes.size()));
  return text;
}

std::string from_base64(const std::string& text) {
  std::string bytes(text.size(), '\0');
  const int size =
      EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                      reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
  const auto padding = static_cast<int>(text.size() - (text.find_last_not_of('=') + 1));
  bytes.resize(static_cast<std::size_t>(std::max(0, size - padding)));
  return bytes;
}

}  // namespace offstage::image
