#include <cmath>

#include "platform/atspi/actions.hpp"
#include "platform/atspi/scroll_bar.hpp"
#include "platform/atspi/search.hpp"
#include "platform/desktop/delivery.hpp"
#include "platform/desktop/examination.hpp"
#include "platform/desktop/manners.hpp"
#include "platform/posix/wait.hpp"
#include "platform/x11/batches.hpp"

namespace offstage::desktop {
namespace {

using namespace std::chrono_literals;
using atspi::Node;
using atspi::Place;

/// A page is a little less than the view, so that nothing is passed over.
constexpr double page_share = 0.85;
constexpr int most_reveal_steps = 200;
constexpr auto reveal_limit = 2s;

/// How far one notch of the wheel scrolls a view of this length.
double notch_length(Toolkit toolkit, int view) {
  if (toolkit == Toolkit::gtk3 || toolkit == Toolkit::gtk4) return std::pow(view, 2.0 / 3);
  return atspi::is_browser(toolkit) ? 120 : 54;
}

bool is_vertical(Direction direction) { return direction == Direction::up || direction == Direction::down; }

/// Whether the wheel or the scrolling keys would set the control's value, which a scroll is not approved for.
bool would_change(const Node* node) {
  if (node == nullptr) return false;
  const Role role = atspi::role_of(*node);
  return role == Role::combobox || role == Role::slider || role == Role::spinbutton || role == Role::radio ||
         role == Role::listbox || role == Role::option || role == Role::tab;
}

const Node* largest_scroll_pane(const Node& node) {
  const auto area = [](const Node* pane) {
    return pane == nullptr ? 0 : pane->clip.width * pane->clip.height;
  };
  const Node* largest = node.role == ATSPI_ROLE_SCROLL_PANE ? &node : nullptr;
  for (const Node& child : node.children) {
    if (child.place == Place::shown)
      largest = std::ranges::max(largest, largest_scroll_pane(child), {}, area);
  }
  return largest;
}

}  // namespace

Result<> Delivery::turn_wheel(Route route, Point at, Direction direction, int notches) {
  for (; notches > 0; notches -= x11::notches_in_a_batch) {
    const auto gesture = x11::Gesture::wheel(at, direction, std::min(notches, x11::notches_in_a_batch));
    ENSURE(hands_.point(route, target_, gesture, deadline_));
  }
  return {};
}

Result<> Delivery::scroll(Route route) {
  const Action& action = intent_.action;
  Node root;
  TRY(source_, desk_.source(target_, deadline_));
  if (source_) ENSURE(read_window(desk_, target_, *source_, {}, root, deadline_));
  if (route == Route::addressed_events) return scroll_by_keys(route, root);

  TRY(const Point aimed, point_of(intent_.at));
  const Rect view = node() != nullptr ? node()->clip
                                      : Rect{0, 0, target_.client.bounds.width, target_.client.bounds.height};
  const std::array points{aimed, Point{view.x + 2, aimed.y}, Point{view.x + view.width - 3, aimed.y}};
  const auto at = std::ranges::find_if(points, [&root](Point point) {
    const Node* under = atspi::node_at(root, point);
    // The wheel only scrolls a list.
    return !would_change(under) || under->role == ATSPI_ROLE_LIST_BOX;
  });
  if (at == points.end())
    return fail(ErrorCode::not_actionable,
                "the wheel would change the control there; aim at something beside it");
  const int length = std::max(1, is_vertical(action.direction) ? view.height : view.width);
  const double notches = action.pages * length * page_share / notch_length(target_.toolkit, length);
  return turn_wheel(route, *at, action.direction, std::max(1, static_cast<int>(notches)));
}

/// Keys scroll the area around the focus, so that must first be somewhere in it where they do nothing else.
Result<> Delivery::scroll_by_keys(Route route, const Node& root) {
  const Action& action = intent_.action;
  const Node* holder = node();
  while (holder != nullptr && (!holder->is(ATSPI_STATE_FOCUSABLE) || would_change(holder)))
    holder = holder->parent;
  if (holder == nullptr)
    holder = atspi::last_shown(root, [](const Node& one) {
      return one.role == ATSPI_ROLE_DOCUMENT_WEB && one.parent->role != ATSPI_ROLE_INTERNAL_FRAME;
    });
  if (holder == nullptr)
    return refuse(
        "a covered browser scrolls only by keys, and this one shows no page to send them to; use shortcut, "
        "or");
  ENSURE(desk_.suggest_focus(target_, deadline_));
  ENSURE(atspi::take_focus(*source_, *holder, deadline_));
  ENSURE(await_focus(atspi::key_of(*holder)));

  constexpr std::array keys{"PageUp", "PageDown", "ArrowLeft", "ArrowRight"};
  constexpr int arrows_in_a_page = 16;
  const auto count = static_cast<std::size_t>(
      std::ceil(action.pages * (is_vertical(action.direction) ? 1 : arrows_in_a_page)));
  const std::vector chords(count,
                           x11::chord_of({.key = keys.at(static_cast<std::size_t>(action.direction))}));
  return hands_.type(route, target_, chords, deadline_);
}

/// Only for GTK, whose scroll bars count pixels.
Result<bool> Delivery::scroll_by_bar() {
  const Action& action = intent_.action;
  Node root;
  const Node* inside = node();
  if (inside == nullptr) {
    TRY(source_, desk_.source(target_, deadline_));
    if (!source_ || intent_.at.point) return false;
    ENSURE(read_window(desk_, target_, *source_, {}, root, deadline_));
    inside = largest_scroll_pane(root);
  }
  const bool vertical = is_vertical(action.direction);
  TRY(const auto bar, atspi::find_scroll_bar(*source_, inside, vertical, deadline_));
  if (!bar) return false;
  const double sign = action.direction == Direction::up || action.direction == Direction::left ? -1 : 1;
  return bar->move_to(*source_, bar->position + sign * action.pages * page_share * bar->view_length,
                      deadline_);
}

Result<bool> Delivery::has_come_into_view() {
  // GTK 4 moves its widgets only when it draws its next frame.
  if (target_.toolkit == Toolkit::gtk4) {
    ENSURE(target_.native() ? posix::pause(80ms, deadline_)
                            : desk_.watch().await_quiet(target_.client.id, 40ms, deadline_.within(500ms)));
  }
  ENSURE(look_up(intent_.at.element));
  return node()->place != Place::offscreen;
}

Result<bool> Delivery::reveal_by_bar() {
  const auto is_before = [this](bool vertical) {
    return vertical ? node()->box.y < node()->parent->clip.y : node()->box.x < node()->parent->clip.x;
  };
  const Rect box = node()->box;
  const Rect view = node()->parent->clip;
  const bool vertical = box.empty() || box.y >= view.y + view.height || box.y + box.height <= view.y;
  TRY(const auto bar, atspi::find_scroll_bar(*source_, node(), vertical, deadline_));
  if (!bar) return false;
  TRY(const double share, atspi::share_of_way_down(*source_, lineage_, deadline_));
  double least = bar->least;
  double most = bar->most;
  double position = bar->position;
  for (int step = 0; step < most_reveal_steps; ++step) {
    if (box.empty()) {
      // GTK 3 does not say where it is, so search outwards from where it ought to be.
      const int pages = (step + 1) / 2 * (step % 2 == 0 ? -1 : 1);
      position = least + share * (most - least) + pages * page_share * bar->view_length;
      if (position < least - bar->view_length || position > most + bar->view_length) continue;
    } else {
      (is_before(vertical) ? most : least) = position;
      if (most - least < 0.5) break;
      position = (least + most) / 2;
    }
    ENSURE(bar->move_to(*source_, position, deadline_));
    TRY(const bool shown, has_come_into_view());
    if (shown) return true;
  }
  return bar->move_to(*source_, bar->position, deadline_).map([](bool) { return false; });
}

Result<> Delivery::reveal() {
  ENSURE(look_up(intent_.at.element));
  if (node() == nullptr || node()->place != Place::offscreen) return {};
  Result<bool> scrolled = true;
  if (node()->parent->is_sheet()) {
    // A sheet scrolls to the cell that has the focus at the next move.
    ENSURE(focus());
    ENSURE(press_keys(key_route(situation_), {"ArrowDown", "ArrowUp"}));
  } else {
    scrolled = source_->bus->ask(node()->object, atspi::component::scroll_to, &atspi::Answer::truth,
                                 deadline_, ATSPI_SCROLL_ANYWHERE);
  }
  TRY(const bool asked, scrolled);
  TRY(bool shown, asked ? has_come_into_view() : reveal_by_bar());
  for (const Deadline limit = deadline_.within(reveal_limit); asked && !shown && !limit.passed();) {
    ENSURE(posix::pause(5ms, limit));
    TRY(shown, has_come_into_view());
  }
  if (shown) return {};
  return fail(ErrorCode::not_actionable,
              "the element could not be brought into view; scroll to it, and try again");
}

}  // namespace offstage::desktop
