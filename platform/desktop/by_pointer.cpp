#include <cmath>

#include "platform/desktop/delivery.hpp"
#include "platform/posix/wait.hpp"
#include "platform/x11/batches.hpp"

namespace offstage::desktop {
namespace {

using namespace std::chrono_literals;
using atspi::Node;
using x11::Gesture;

/// Chromium takes two clicks with one time for a single click.
constexpr auto double_click_gap = 20ms;
constexpr int most_reveal_steps = 40;

/// How far one notch of the wheel scrolls a view of this length.
double notch_length(Toolkit toolkit, int view) {
  if (toolkit == Toolkit::gtk3 || toolkit == Toolkit::gtk4) return std::pow(view, 2.0 / 3);
  return atspi::is_browser(toolkit) ? 120 : 54;
}

bool is_vertical(Direction direction) { return direction == Direction::up || direction == Direction::down; }

Rect visible_part(const Node& node) {
  const Rect part = node.box.intersection(node.parent->clip);
  return part.empty() ? node.box : part;
}

}  // namespace

Result<Point> Delivery::point_of(const Aim& aim) {
  const Rect area{0, 0, target_.client.bounds.width, target_.client.bounds.height};
  if (aim.point && !area.contains(*aim.point)) {
    return fail(ErrorCode::bad_request, "x and y must lie in the window, which is {}x{}", area.width,
                area.height);
  }
  if (!aim.element) return aim.point.value_or(area.centre());
  TRY(const auto source, desk_.source(target_, deadline_));
  if (!source) return fail(ErrorCode::window_changed, "the window no longer has that element; read it again");
  TRY(const auto lineage, atspi::trace(*source, *aim.element, deadline_));
  if (lineage.back().place != atspi::Place::shown || lineage.back().box.empty()) {
    return fail(ErrorCode::not_actionable, "the element is not in view; scroll to it first");
  }
  return visible_part(lineage.back()).centre();
}

Result<> Delivery::by_pointer(Route route, const Subject& /*subject*/) {
  const Verb verb = intent_.action.verb;
  if (verb == Verb::scroll) return scroll(route);
  TRY(const Point at, point_of(intent_.at));
  Gesture gesture = Gesture::clicks(at, verb == Verb::right_click ? Gesture::right : Gesture::left,
                                    verb == Verb::hover ? 0 : 1);
  if (verb == Verb::drag) {
    TRY(const Point to, point_of(intent_.to));
    gesture = Gesture::drag(at, to);
  }
  const bool in_two = verb == Verb::double_click && target_.toolkit == Toolkit::chromium;
  if (verb == Verb::double_click && !in_two) gesture = Gesture::clicks(at, Gesture::left, 2);
  gesture.modifiers = x11::modifier_mask(intent_.action.keys);
  ENSURE(hands_.point(route, target_, gesture, deadline_));
  if (!in_two) return {};
  ENSURE(posix::pause(double_click_gap, deadline_));
  return hands_.point(route, target_, gesture, deadline_);
}

Result<> Delivery::scroll_by_wheel(Route route, Point at, Direction direction, int notches) {
  for (; notches > 0; notches -= x11::notches_in_a_batch) {
    ENSURE(hands_.point(route, target_,
                        Gesture::wheel(at, direction, std::min(notches, x11::notches_in_a_batch)),
                        deadline_));
  }
  return {};
}

Result<> Delivery::scroll(Route route) {
  const Action& action = intent_.action;
  const bool vertical = is_vertical(action.direction);
  if (route == Route::addressed_events) {
    if (node() != nullptr) ENSURE(focus());
    constexpr std::array keys{"PageUp", "PageDown", "ArrowLeft", "ArrowRight"};
    constexpr int arrows_in_a_page = 16;
    const auto count = static_cast<std::size_t>(std::ceil(action.pages * (vertical ? 1 : arrows_in_a_page)));
    const std::vector chords(count,
                             x11::chord_of({.key = keys.at(static_cast<std::size_t>(action.direction))}));
    return hands_.type(route, target_, chords, deadline_);
  }
  TRY(const Point at, point_of(intent_.at));
  const Rect view = node() != nullptr ? node()->clip : target_.client.bounds;
  const int length = std::max(1, vertical ? view.height : view.width);
  // A little less than a page, so that nothing is passed over.
  const double notches = action.pages * length * 0.85 / notch_length(target_.toolkit, length);
  return scroll_by_wheel(route, at, action.direction, std::max(1, static_cast<int>(notches)));
}

Result<> Delivery::reveal() {
  ENSURE(look_up(intent_.at.element));
  if (node() == nullptr) return {};
  TRY(const bool asked, source_->bus->ask(node()->object, atspi::component::scroll_to, &atspi::Answer::truth,
                                          deadline_, ATSPI_SCROLL_ANYWHERE));
  Rect last_seen;
  for (int step = 0; step < most_reveal_steps; ++step) {
    if (asked || step > 0) {
      ENSURE(desk_.watch().await_quiet(target_.client.id, 40ms, deadline_.within(500ms)));
      ENSURE(look_up(intent_.at.element));
    }
    if (node()->place != atspi::Place::offscreen) return {};
    const Rect box = node()->box;
    const Rect view = node()->parent->clip;
    if (box.empty() || view.empty() || box == std::exchange(last_seen, box)) break;

    const Point away{box.centre().x - view.centre().x, box.centre().y - view.centre().y};
    const bool vertical = box.y >= view.y + view.height || box.y + box.height <= view.y;
    const Direction direction = vertical ? (away.y < 0 ? Direction::up : Direction::down)
                                         : (away.x < 0 ? Direction::left : Direction::right);
    const double notches = std::abs(vertical ? away.y : away.x) /
                           notch_length(target_.toolkit, vertical ? view.height : view.width);
    // At the view's edge, as a slider or a combo box under the pointer would take the wheel for itself.
    const Point edge = vertical ? Point{view.x + view.width - 3, view.centre().y}
                                : Point{view.centre().x, view.y + view.height - 3};
    ENSURE(scroll_by_wheel(pointer_route(Verb::scroll, situation_), edge, direction,
                           std::max(1, static_cast<int>(notches))));
  }
  return fail(ErrorCode::not_actionable,
              "the element could not be brought into view; scroll to it, and try again");
}

}  // namespace offstage::desktop
