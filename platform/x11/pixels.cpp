#include "platform/x11/pixels.hpp"

#include <cstring>

#include <sys/mman.h>
#include <xcb/composite.h>
#include <xcb/shm.h>

#include "platform/posix/fd.hpp"

namespace offstage::x11 {
namespace {

constexpr std::size_t pixel_bytes = 4;

std::size_t bytes_of(int width, int height) {
  return static_cast<std::size_t>(width) * static_cast<std::size_t>(height) * pixel_bytes;
}

Image image_of(const Pixels::View& view) {
  return {ImageFormat::bgrx, view.width, view.height, std::string{view.bytes}};
}

}  // namespace

void Pixels::unmap() {
  if (memory_.empty()) return;
  xcb_shm_detach(x_.get(), segment_);
  ::munmap(memory_.data(), memory_.size());
  memory_ = {};
}

Result<Pixels::View> Pixels::reserve(Rect size) {
  const std::size_t bytes = bytes_of(size.width, size.height);
  if (const std::size_t room = 2 * bytes; room > memory_.size()) {
    unmap();
    const posix::Fd file{::memfd_create("offstage-pixels", MFD_CLOEXEC)};
    if (::ftruncate(file.get(), static_cast<off_t>(room)) != 0) return posix::fail_errno("share memory");
    void* memory = ::mmap(nullptr, room, PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
    if (memory == MAP_FAILED) return posix::fail_errno("share memory");
    memory_ = {static_cast<char*>(memory), room};
    segment_ = xcb_generate_id(x_.get());
    xcb_shm_attach_fd(x_.get(), segment_, ::dup(file.get()), 0);
  }
  return View{{memory_.data(), bytes}, size.width, size.height};
}

Result<bool> Pixels::copy(xcb_drawable_t drawable, Rect source, Rect target, const Deadline& deadline) {
  const Rect part = source.intersection(target);
  if (part.empty()) return false;
  const bool in_place = part == target;
  const std::size_t start = in_place ? 0 : bytes_of(target.width, target.height);
  const auto cookie =
      xcb_shm_get_image(x_.get(), drawable, static_cast<std::int16_t>(part.x - source.x),
                        static_cast<std::int16_t>(part.y - source.y), static_cast<std::uint16_t>(part.width),
                        static_cast<std::uint16_t>(part.height), ~0U, XCB_IMAGE_FORMAT_Z_PIXMAP, segment_,
                        static_cast<std::uint32_t>(start));
  TRY(const auto taken, x_.reply<xcb_shm_get_image_reply_t>(cookie, deadline));
  if (!taken) return false;
  if (taken->depth != 24 && taken->depth != 32) {
    return fail(ErrorCode::unavailable, "screenshots need 24-bit colour, and the display has {}",
                taken->depth);
  }
  for (int row = 0; row < part.height && !in_place; ++row) {
    std::memcpy(&memory_[bytes_of(target.width, part.y - target.y + row) + bytes_of(part.x - target.x, 1)],
                &memory_[start + bytes_of(part.width, row)], bytes_of(part.width, 1));
  }
  return true;
}

Result<Pixels::View> Pixels::view_window(const Client& client, xcb_window_t frame, const Deadline& deadline) {
  TRY(const auto box, x_.reply<xcb_get_geometry_reply_t>(xcb_get_geometry(x_.get(), frame), deadline));
  TRY(const View view, reserve(client.bounds));
  Result<bool> copied = false;
  if (box && client.viewable) {
    const int borders = 2 * box->border_width;
    const Rect framed{box->x, box->y, box->width + borders, box->height + borders};
    // What the frame leaves out must not show an earlier window.
    if (framed.intersection(client.bounds) != client.bounds)
      std::memset(memory_.data(), 0, view.bytes.size());
    const xcb_pixmap_t pixmap = xcb_generate_id(x_.get());
    xcb_composite_name_window_pixmap(x_.get(), frame, pixmap);
    copied = copy(pixmap, framed, client.bounds, deadline);
    xcb_free_pixmap(x_.get(), pixmap);
  }
  if (!copied) return failure(copied);
  if (!*copied) {
    return fail(ErrorCode::not_actionable,
                "the window has no pixels while it is minimised or on another workspace; read it instead");
  }
  TRY(const auto popups, popups_of(x_, client, deadline));
  for (const TopLevel& popup : popups) {
    const auto [left, top, width, height] = popup.bounds;
    const Rect inside{left + popup.border, top + popup.border, width - 2 * popup.border,
                      height - 2 * popup.border};
    ENSURE(copy(popup.id, inside, client.bounds, deadline));
  }
  return view;
}

Result<Pixels::View> Pixels::view_screen(const Deadline& deadline) {
  TRY(const auto box, x_.reply<xcb_get_geometry_reply_t>(xcb_get_geometry(x_.get(), x_.root()), deadline));
  const Rect screen{0, 0, box->width, box->height};
  TRY(const View view, reserve(screen));
  TRY(const bool copied, copy(x_.root(), screen, screen, deadline));
  if (!copied) return fail(ErrorCode::unavailable, "the display would not give its pixels");
  return view;
}

Result<Image> Pixels::of_window(const Client& client, xcb_window_t frame, const Deadline& deadline) {
  return view_window(client, frame, deadline).map(image_of);
}

Result<Image> Pixels::of_screen(const Deadline& deadline) { return view_screen(deadline).map(image_of); }

}  // namespace offstage::x11
