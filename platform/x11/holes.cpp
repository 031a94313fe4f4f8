#include "platform/x11/holes.hpp"

#include <algorithm>
#include <cstring>

#include <xcb/shape.h>

namespace offstage::x11 {
namespace {

/// In the coordinates of a window, which start inside its border.
xcb_rectangle_t within(const TopLevel& window, Rect area) {
  return {static_cast<std::int16_t>(area.x - window.bounds.x - window.border),
          static_cast<std::int16_t>(area.y - window.bounds.y - window.border),
          static_cast<std::uint16_t>(area.width), static_cast<std::uint16_t>(area.height)};
}

/// The server reports a window with no shape as one rectangle from the border's corner, whose size counts the
/// border once.
bool is_unshaped(const TopLevel& window, std::span<const xcb_rectangle_t> shape) {
  const Rect& box = window.bounds;
  const auto plain = within(window, {box.x, box.y, box.width - window.border, box.height - window.border});
  return shape.size() == 1 && std::memcmp(shape.data(), &plain, sizeof plain) == 0;
}

}  // namespace

Result<Holes> Holes::plan(Connection& x, xcb_window_t window, Rect area, const Deadline& deadline) {
  TRY(const xcb_window_t frame, frame_of(x, window, deadline));
  TRY(const auto stack, top_levels(x, deadline));
  Holes holes{x};
  for (const TopLevel& above :
       std::ranges::subrange(std::ranges::find(stack, frame, &TopLevel::id), stack.end())) {
    if (above.id == frame || above.bounds.intersection(area).empty()) continue;
    const auto cookie = xcb_shape_get_rectangles(x.get(), above.id, XCB_SHAPE_SK_INPUT);
    TRY(const auto answer, x.reply<xcb_shape_get_rectangles_reply_t>(cookie, deadline));
    if (!answer) continue;
    const std::span shape{xcb_shape_get_rectangles_rectangles(answer.get()), answer->rectangles_len};
    Cover& cover =
        holes.covers_.emplace_back(Cover{above.id, within(above, area), {}, within(above, above.bounds)});
    if (!is_unshaped(above, shape)) cover.shape.emplace(shape.begin(), shape.end());
  }
  return holes;
}

void Holes::reshape(xcb_window_t window, std::uint8_t operation,
                    std::span<const xcb_rectangle_t> rectangles) const {
  xcb_shape_rectangles(x_->get(), operation, XCB_SHAPE_SK_INPUT, XCB_CLIP_ORDERING_UNSORTED, window, 0, 0,
                       static_cast<std::uint32_t>(rectangles.size()), rectangles.data());
}

void Holes::open() const {
  for (const Cover& cover : covers_) {
    if (!cover.shape) reshape(cover.id, XCB_SHAPE_SO_SET, {&cover.whole, 1});
    reshape(cover.id, XCB_SHAPE_SO_SUBTRACT, {&cover.hole, 1});
  }
}

void Holes::close() const {
  for (const Cover& cover : covers_) {
    if (cover.shape) {
      reshape(cover.id, XCB_SHAPE_SO_SET, *cover.shape);
    } else {
      xcb_shape_mask(x_->get(), XCB_SHAPE_SO_SET, XCB_SHAPE_SK_INPUT, cover.id, 0, 0, XCB_NONE);
    }
  }
}

}  // namespace offstage::x11
