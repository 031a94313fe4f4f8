#include "platform/x11/outline.hpp"

#include <xcb/shape.h>

namespace offstage::x11 {

Outline::Outline(Connection& x, const Client& client)
    : x_{x}, around_{client}, window_{xcb_generate_id(x.get())} {
  constexpr std::uint32_t amber = 0xffff9500;
  constexpr int thickness = 3;
  const auto width = static_cast<std::uint16_t>(client.bounds.width);
  const auto height = static_cast<std::uint16_t>(client.bounds.height);
  xcb_create_window(x.get(), XCB_COPY_FROM_PARENT, window_, client.id, 0, 0, width, height, 0,
                    XCB_WINDOW_CLASS_INPUT_OUTPUT, XCB_COPY_FROM_PARENT, XCB_CW_BACK_PIXEL, &amber);
  const xcb_rectangle_t inside{thickness, thickness, static_cast<std::uint16_t>(width - 2 * thickness),
                               static_cast<std::uint16_t>(height - 2 * thickness)};
  const xcb_rectangle_t whole{0, 0, width, height};
  const auto shape = [&](std::uint8_t operation, std::uint8_t kind, std::uint32_t count,
                         const xcb_rectangle_t* part) {
    xcb_shape_rectangles(x.get(), operation, kind, XCB_CLIP_ORDERING_UNSORTED, window_, 0, 0, count, part);
  };
  shape(XCB_SHAPE_SO_SET, XCB_SHAPE_SK_BOUNDING, 1, &whole);
  shape(XCB_SHAPE_SO_SUBTRACT, XCB_SHAPE_SK_BOUNDING, 1, &inside);
  shape(XCB_SHAPE_SO_SET, XCB_SHAPE_SK_INPUT, 0, nullptr);
  xcb_map_window(x.get(), window_);
  xcb_flush(x.get());
}

Outline::~Outline() {
  xcb_destroy_window(x_.get(), window_);
  xcb_flush(x_.get());
}

bool Outline::fits(const Client& client) const {
  return client.id == around_.id && client.bounds.width == around_.bounds.width &&
         client.bounds.height == around_.bounds.height;
}

}  // namespace offstage::x11
