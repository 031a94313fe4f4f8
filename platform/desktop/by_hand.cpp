#include "platform/desktop/by_hand.hpp"

#include <algorithm>

#include "platform/x11/fake_input.hpp"

namespace offstage::desktop {
namespace {

using Kind = HandInput::Kind;
using Step = x11::Gesture::Step;

constexpr int buttons = 3;
constexpr int pixels_a_notch = 50;
constexpr int most_notches = 16;

/// X counts buttons from 1, in the DOM's order.
std::uint8_t button_of(int dom_button) { return static_cast<std::uint8_t>(dom_button + 1); }

void turn_wheel(x11::Connection& x, Point at, int pixels, Direction back, Direction forth) {
  if (pixels == 0) return;
  const int notches = std::clamp(std::abs(pixels) / pixels_a_notch, 1, most_notches);
  for (const Step& step : x11::Gesture::wheel(at, pixels < 0 ? back : forth, notches).steps)
    x11::fake_step(x, step);
}

void point(x11::Connection& x, const HandInput& input) {
  const x11::Locks held{.modifiers = x11::modifier_mask(input.keys)};
  x11::fake_step(x, {Step::Kind::move, input.at});
  if (held.modifiers != 0) x11::set_locks(x, held);
  if (input.kind == Kind::wheel) {
    turn_wheel(x, input.at, input.by.y, Direction::up, Direction::down);
    turn_wheel(x, input.at, input.by.x, Direction::left, Direction::right);
  } else if (input.kind != Kind::move) {
    x11::fake_step(x, {input.kind == Kind::press ? Step::Kind::press : Step::Kind::release, input.at,
                       button_of(input.button)});
  }
  if (held.modifiers != 0) x11::set_locks(x, {});
}

Result<> let_go(x11::Connection& x, const Deadline& deadline) {
  TRY(const auto pointer, x.reply<xcb_query_pointer_reply_t>(xcb_query_pointer(x.get(), x.root()), deadline));
  for (int button = 0; pointer && button < buttons; ++button) {
    if ((pointer->mask & (XCB_BUTTON_MASK_1 << button)) != 0)
      x11::fake_step(x, {Step::Kind::release, {pointer->root_x, pointer->root_y}, button_of(button)});
  }
  return {};
}

/// Keys go where the person's clicks have put the focus.
Result<> type(Desk& desk, Hands& hands, std::span<const x11::Chord> chords, const Deadline& deadline) {
  TRY(const auto targets, desk.list(deadline));
  if (targets.empty()) return fail(ErrorCode::no_window, "the private desktop has no window");
  const auto front = std::ranges::find_if(targets, [](const Target& one) { return one.window.frontmost; });
  return hands.type(Route::direct_input, front == targets.end() ? targets.back() : *front, chords, deadline);
}

Result<> send(Desk& desk, Hands& hands, const HandInput& input, const Deadline& deadline) {
  switch (input.kind) {
    case Kind::take: return {};
    case Kind::give_back: return let_go(desk.x(), deadline);
    case Kind::key: return type(desk, hands, std::array{x11::chord_of(input.keys)}, deadline);
    case Kind::text: return type(desk, hands, x11::chords_of(input.text), deadline);
    case Kind::navigate:
    case Kind::answer:
    case Kind::cancel: return fail(ErrorCode::bad_request, "only a tab takes {}", name_of(input.kind));
    default: point(desk.x(), input); return {};
  }
}

}  // namespace

Result<> pass_on(Desk& desk, Hands& hands, WindowId window, std::span<const HandInput> inputs,
                 const Deadline& deadline) {
  for (const HandInput& input : inputs) {
    ENSURE(deadline.not_stopped());
    if (desk.stage().kind != SurfaceKind::desktop) {
      ENSURE(send(desk, hands, input, deadline));
    } else if (input.kind == Kind::take) {
      TRY(const Target target, desk.find(window, deadline));
      if (target.native()) continue;
      // Otherwise the seat would take the window's rise for the application's doing, and undo it.
      desk.stage().seat->note_choice();
      ENSURE(x11::activate(desk.x(), target.client.id, deadline));
    }
  }
  return is_native(window) ? Result<>{} : desk.x().sync(deadline);
}

}  // namespace offstage::desktop
