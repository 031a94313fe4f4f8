#include <ranges>

#include "platform/desktop/delivery.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::desktop {
namespace {

using namespace std::chrono_literals;
using atspi::Node;
using x11::Gesture;

/// Chromium takes two clicks with one time for a single click.
constexpr auto double_click_gap = 20ms;

Rect visible_part(const Node& node) {
  const Rect part = node.box.intersection(node.view());
  return part.empty() ? node.box : part;
}

/// GTK 4 places a popover at the corner of its button, wherever it shows. Its own X window has the same size.
Point corrected(Point point, const atspi::Lineage& lineage, std::span<const x11::TopLevel> popups,
                Rect window) {
  for (const Node& node : lineage | std::views::reverse) {
    for (const x11::TopLevel& popup : popups) {
      const Rect& box = popup.bounds;
      if (box.width == node.box.width && box.height == node.box.height)
        return {point.x - node.box.x + box.x - window.x, point.y - node.box.y + box.y - window.y};
    }
  }
  return point;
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
  const Point centre = visible_part(lineage.back()).centre();
  if (target_.toolkit != Toolkit::gtk4) return centre;
  TRY(const auto popups, x11::popups_of(desk_.x(), target_.client, deadline_));
  return corrected(centre, lineage, popups, target_.client.bounds);
}

Result<> Delivery::by_pointer(Route route) {
  const Verb verb = intent_.action.verb;
  if (verb == Verb::scroll) return scroll(route);
  if (verb == Verb::select) return select_by_wheel(route);
  TRY(const Point at, point_of(intent_.at));
  Gesture gesture = Gesture::clicks(at, verb == Verb::right_click ? Gesture::right : Gesture::left, 1);
  if (verb == Verb::hover) gesture = Gesture::hover({std::max(1, at.x), at.y});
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

/// Qt's combo box takes neither a choice nor the focus through accessibility, but the wheel steps through it.
Result<> Delivery::select_by_wheel(Route route) {
  TRY(const Choice choice, find_option());
  TRY(const Point at, point_of(intent_.at));
  for (std::size_t step = 0; step < choice.names.size(); ++step) {
    ENSURE(look_up(atspi::key_of(*node())));
    const auto current =
        static_cast<std::size_t>(std::ranges::find(choice.names, node()->value) - choice.names.begin());
    if (current == choice.index) return {};
    ENSURE(turn_wheel(route, at, current < choice.index ? Direction::down : Direction::up, 1));
    ENSURE(desk_.watch().ping(target_.client, deadline_));
  }
  return fail(ErrorCode::not_actionable,
              "that option cannot be reached; click the combo box, and then the option");
}

}  // namespace offstage::desktop
