#include "tests/e2e/watch/easel.hpp"

#include "platform/image/codec.hpp"
#include "tests/support/catch.hpp"

namespace offstage::test {
namespace {

constexpr int bits = 16;
constexpr std::uint16_t block = Easel::size.width / bits;
constexpr std::uint32_t white = 0xffffff;
constexpr auto patience = std::chrono::seconds{30};

int number_in(const std::string& base64) {
  Image jpeg{.format = ImageFormat::jpeg, .bytes = image::from_base64(base64)};
  const Image pixels = must(image::convert(std::move(jpeg), ImageFormat::bgrx));
  const std::size_t width = pixels.width;
  const std::size_t side = width / bits;
  int number = 0;
  for (std::size_t bit = 0; bit < bits; ++bit) {
    const std::size_t middle = side / 2 * width + bit * side + side / 2;
    if (static_cast<unsigned char>(pixels.bytes.at(4 * middle)) < 0x80) number |= 1 << bit;
  }
  return number;
}

}  // namespace

Easel::Easel(Display& display, Offstage& offstage, int windows)
    : x_{must(x11::Connection::open(display.variables(), Deadline::after(patience)))},
      pen_{xcb_generate_id(x_->get())} {
  xcb_create_gc(x_->get(), pen_, x_->root(), XCB_GC_BACKGROUND, &white);
  for (int index = 0; index < windows; ++index) {
    const xcb_window_t window = windows_.emplace_back(xcb_generate_id(x_->get()));
    const std::string title = fmt::format("Easel {}", index);
    xcb_create_window(x_->get(), 0, window, x_->root(), 0, 0, size.width, size.height, 0,
                      XCB_WINDOW_CLASS_INPUT_OUTPUT, XCB_COPY_FROM_PARENT, XCB_CW_BACK_PIXEL, &white);
    xcb_change_property(x_->get(), XCB_PROP_MODE_REPLACE, window, XCB_ATOM_WM_NAME, XCB_ATOM_STRING, 8,
                        title.size(), title.data());
    xcb_map_window(x_->get(), window);
    xcb_flush(x_->get());
    display.await_window(title);
    offstage.must_call("screenshot", {{"windowID", fmt::format("{}/{}", ::getpid(), window)}},
                       std::to_string(index));
  }
  paint(0);
}

void Easel::paint(int number) {
  constexpr int line_height = 20;
  std::string line;
  for (int word = 0; word < 10; ++word) line += fmt::format("item {:<8} ", number * 7919 + word);
  // So that no frame holds half of one number and half of the next.
  xcb_grab_server(x_->get());
  for (const xcb_window_t window : windows_) {
    for (int bit = bits - 1; bit >= -1; --bit) {
      const std::uint32_t colour = bit < 0 || (number >> bit & 1) != 0 ? 0 : white;
      xcb_change_gc(x_->get(), pen_, XCB_GC_FOREGROUND, &colour);
      const xcb_rectangle_t box{static_cast<std::int16_t>(bit * block), 0, block, block};
      xcb_poly_fill_rectangle(x_->get(), window, pen_, 1, &box);
    }
    for (int y = block + line_height; y < size.height; y += line_height)
      xcb_image_text_8(x_->get(), line.size(), window, pen_, static_cast<std::int16_t>(y % 97),
                       static_cast<std::int16_t>(y), line.data());
  }
  xcb_ungrab_server(x_->get());
  must(x_->sync(Deadline::after(patience)));
}

Onlooker::Onlooker(const Offstage& offstage) : link_{must(client::Link::connect({offstage.variables()}))} {}

void Onlooker::watch(const std::string& session, int size) {
  must(link_.send({{"op", "watch"}, {"session", session}, {"size", size}}));
}

std::optional<Onlooker::Frame> Onlooker::next(Duration limit) {
  const auto message = link_.receive(Deadline::after(limit));
  if (!message) return std::nullopt;
  const Json& data = message->at("data");
  const std::string jpeg = data.at("jpeg");
  return Frame{data.at("session"), jpeg.empty() ? -1 : number_in(jpeg), data.at("notice")};
}

int Onlooker::await_number(int number) {
  for (int frames = 1;; ++frames) {
    const auto frame = next();
    REQUIRE(frame);
    if (frame->number == number) return frames;
  }
}

}  // namespace offstage::test
