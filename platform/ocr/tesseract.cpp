#include "platform/ocr/tesseract.hpp"

#include <algorithm>

#include <sys/mman.h>

#include "messages/text/text.hpp"
#include "platform/posix/environment.hpp"
#include "platform/posix/record_reader.hpp"

namespace offstage::ocr {
namespace {

/// Tesseract misses much of the text at a screen's own size.
constexpr int scale = 2;
constexpr int white = 255;

/// The columns of its TSV output.
enum Column : std::uint8_t { level, left = 6, top, width, height, words = 11, count };
constexpr std::string_view line_level = "4";
constexpr std::string_view word_level = "5";

/// The image as an enlarged PGM file.
std::string grey_map(const Image& image) {
  const auto grey = [&image](int x, int y) {
    const std::size_t at = 4 * (static_cast<std::size_t>(std::min(y, image.height - 1)) * image.width +
                                std::min(x, image.width - 1));
    const auto byte = [&](std::size_t offset) {
      return static_cast<unsigned char>(image.bytes[at + offset]);
    };
    return (byte(0) + 5 * byte(1) + 2 * byte(2)) / 8;
  };
  // The threshold takes the paper to be the lighter, so a dark theme is turned round.
  std::int64_t lightness = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) lightness += grey(x, y) - white / 2;
  }
  const int flip = lightness < 0 ? white : 0;
  std::string file = fmt::format("P5 {} {} 255\n", image.width * scale, image.height * scale);
  for (int y = 0; y < image.height * scale; ++y) {
    for (int x = 0; x < image.width * scale; ++x)
      file += static_cast<char>(flip ^
                                ((grey(x / scale, y / scale) + grey((x + 1) / scale, (y + 1) / scale)) / 2));
  }
  return file;
}

Result<std::vector<TextLine>> read_lines(const posix::Fd& output, const Deadline& deadline) {
  std::vector<TextLine> lines;
  posix::RecordReader rows{output.get()};
  while (true) {
    TRY(const auto row, rows.next(deadline));
    if (!row) break;
    const auto cells = split(*row, '\t');
    if (cells.size() < count) continue;
    const auto number = [&cells](Column column) {
      return parse_number<int>(cells[column]).value_or(0) / scale;
    };
    const Rect box{number(left), number(top), number(width), number(height)};
    if (cells[level] == line_level) lines.push_back({"", box});
    if (cells[level] != word_level || lines.empty() || trim(cells[words]).empty()) continue;
    lines.back().text.append(cells[words]).append(" ");
    lines.back().words.push_back({std::string{trim(cells[words])}, box});
  }
  // Rules and pictures come as lines with no words.
  std::erase_if(lines, [](const TextLine& line) { return trim(line.text).empty(); });
  return lines;
}

}  // namespace

Ocr tesseract(std::shared_ptr<posix::Spawner> spawner) {
  return [spawner = std::move(spawner)](const Image& image, const Environment& environment,
                                        const Deadline& deadline) -> Result<std::vector<TextLine>> {
    Variables variables = environment.variables;
    if (!posix::find_program("tesseract", variables))
      return fail(ErrorCode::unavailable, "the program tesseract is not installed. Ask the person.");
    // Its threads only spin on an image of this size.
    variables["OMP_THREAD_LIMIT"] = "1";
    // The unmasked pixels never reach a disk.
    const posix::Fd input{::memfd_create("pixels", MFD_CLOEXEC)};
    ENSURE(posix::write_all(input, grey_map(image)));
    ::lseek(input.get(), 0, SEEK_SET);
    TRY(posix::Pipe output, posix::make_pipe());
    // Mode 11 finds scattered text, and Sauvola's threshold finds it on any background.
    TRY(const posix::Process process,
        spawner->spawn({.arguments = {"tesseract", "stdin", "stdout", "--psm", "11", "--dpi", "192", "-c",
                                      "thresholding_method=2", "-c", "tessedit_create_tsv=1"},
                        .variables = std::move(variables),
                        .descriptors = {{STDIN_FILENO, input.get()}, {STDOUT_FILENO, output.write.get()}}}));
    output.write = {};
    TRY(auto lines, read_lines(output.read, deadline));
    const auto status = process.wait(deadline);
    if (status && status->success()) return lines;
    return fail(ErrorCode::unavailable, "tesseract {}", status ? to_string(*status) : "did not finish");
  };
}

}  // namespace offstage::ocr
