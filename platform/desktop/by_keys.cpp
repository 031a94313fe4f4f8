#include "messages/text/text.hpp"
#include "platform/atspi/actions.hpp"
#include "platform/desktop/delivery.hpp"
#include "platform/desktop/manners.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::desktop {
namespace {

using namespace std::chrono_literals;
using atspi::Answer;

constexpr auto focus_limit = 4s;

bool takes_caret(const atspi::Node& node) {
  const Role role = atspi::role_of(node);
  return role == Role::textbox || role == Role::spinbutton || role == Role::terminal ||
         role == Role::canvas || role == Role::cell;
}

}  // namespace

Result<> Delivery::press_keys(Route route, std::initializer_list<std::string_view> shortcuts,
                              std::string_view text) {
  std::vector<x11::Chord> chords;
  for (const auto shortcut : shortcuts) chords.push_back(x11::chord_of(*parse_keys(shortcut)));
  std::ranges::copy(x11::chords_of(text), std::back_inserter(chords));
  return hands_.type(route, target_, chords, deadline_);
}

/// Keys that were approved for one element must not go to another.
Result<> Delivery::await_focus(const ElementKey& key) {
  for (const Deadline limit = deadline_.within(focus_limit); !limit.passed();) {
    ENSURE(look_up(key));
    if (node()->is(ATSPI_STATE_FOCUSED)) return {};
    ENSURE(posix::pause(2ms, limit));
  }
  return fail(ErrorCode::not_actionable, "the element did not take the focus, so no keys were sent");
}

/// Puts the focus on what the intent is aimed at. Where it is aimed at an element, the caret stays where it
/// was, and so does the selection in a text of several lines.
Result<> Delivery::focus() {
  const Route pointer = pointer_route(Verb::click, situation_);
  if (intent_.at.point) {
    TRY(const Point at, point_of(intent_.at));
    return hands_.point(pointer, target_, x11::Gesture::clicks(at, x11::Gesture::left, 1), deadline_);
  }
  if (!intent_.at.element) return {};
  if (!situation_.background) ENSURE(x11::activate(desk_.x(), target_.client.id, deadline_));
  ENSURE(desk_.suggest_focus(target_, deadline_));
  ENSURE(look_up(intent_.at.element));
  // A sheet's current cell counts as focused while the keys go elsewhere.
  if (node()->is(ATSPI_STATE_FOCUSED) && !node()->parent->is_sheet()) return {};

  atspi::Bus& bus = *source_->bus;
  const bool has_caret = atspi::role_of(*node()) == Role::textbox;
  TRY(const int caret,
      has_caret ? bus.property(node()->object, atspi::text::caret, &Answer::integer, deadline_) : -1);
  TRY(const atspi::Stretch selected, has_caret&& node()->is(ATSPI_STATE_MULTI_LINE)
                                         ? atspi::selection_of(*source_, *node(), deadline_)
                                         : atspi::Stretch{});
  bool asked = false;
  if (!situation_.background || focuses_quietly(target_.toolkit)) {
    TRY(asked, atspi::take_focus(*source_, *node(), deadline_));
  }
  if (!asked) {
    // A click on anything else would do more than focus it.
    if (!takes_caret(*node()))
      return refuse("the element cannot take the focus without its window taking the person's; click it, or");
    TRY(const Point at, point_of(intent_.at));
    ENSURE(hands_.point(pointer, target_, x11::Gesture::clicks(at, x11::Gesture::left, 1), deadline_));
    ENSURE(desk_.watch().ping(target_.client, deadline_));
  }
  // GTK 4 shows no focus without the real one.
  if (target_.toolkit != Toolkit::gtk4) ENSURE(await_focus(*intent_.at.element));
  if (!selected.empty()) {
    TRY(const bool kept, atspi::select_text(*source_, *node(), selected, deadline_));
    if (!kept)
      return fail(
          ErrorCode::not_actionable,
          "focusing the text lost its selection, so no keys were sent; select again, and give no target");
  } else if (has_caret) {
    TRY(const int length,
        source_->bus->property(node()->object, atspi::text::length, &Answer::integer, deadline_));
    ENSURE(source_->bus->ask(node()->object, atspi::text::set_caret, &Answer::truth, deadline_,
                             caret > 0 ? caret : length));
  }
  return {};
}

/// Enters tab-separated lines, from the target cell on.
Result<> Delivery::fill_cells(Route route) {
  std::string_view text = intent_.action.text;
  if (text.ends_with('\n')) text.remove_suffix(1);
  std::vector<x11::Chord> chords;
  const auto press = [&chords](const char* key, std::size_t count = 1) {
    chords.insert(chords.end(), count, x11::chord_of({.key = key}));
  };
  for (std::string_view line : split(text, '\n')) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    const auto values = split(line, '\t');
    for (const std::string_view& value : values) {
      // Outside an edit, Calc gets to Delete only after the keys that follow it, and empties another cell.
      std::ranges::copy(x11::chords_of(value.empty() ? "0" : value), std::back_inserter(chords));
      // This drops what Calc offers to complete the text with.
      press("Delete");
      if (value.empty()) press("Backspace");
      // After a run of tabs, Enter goes back to the column where the run began.
      press(&value == &values.back() ? "Enter" : "Tab");
    }
  }
  return hands_.type(route, target_, chords, deadline_);
}

Result<> Delivery::by_keys(Route route, const Subject& subject) {
  const Action& action = intent_.action;

  if (action.verb == Verb::select) {
    TRY(const Choice choice, find_option());
    std::vector chords{x11::chord_of({.key = "Home"})};
    for (const atspi::Node* before : std::span{choice.options}.first(choice.index)) {
      if (before->is(ATSPI_STATE_ENABLED)) chords.push_back(x11::chord_of({.key = "ArrowDown"}));
    }
    ENSURE(focus());
    return hands_.type(route, target_, chords, deadline_);
  }
  ENSURE(focus());
  if (action.verb == Verb::shortcut) return press_keys(route, {to_string(action.keys)});
  if (action.verb == Verb::type) return press_keys(route, {}, action.text);

  if (subject.element && subject.element->role == Role::cell) return fill_cells(route);
  // A tab or a line break would leave the field or submit it, which a fill is not approved for.
  const bool multiline = subject.element && subject.element->is(State::multiline);
  if (action.text.find_first_of(multiline ? "\t" : "\t\r\n") != std::string::npos) {
    return fail(ErrorCode::bad_request,
                "this field is filled with keys, so the text can hold no tab or line break; use type");
  }
  if (target_.toolkit == Toolkit::xterm) return press_keys(route, {"ctrl+u"}, action.text);
  const char* select_all = target_.toolkit == Toolkit::tk ? "ctrl+/" : "ctrl+a";
  // In a field that is empty already, Backspace may remove what stands before it, such as a recipient.
  if (action.text.empty() && !(subject.element && subject.element->value.empty()))
    return press_keys(route, {select_all, "Backspace"});
  return press_keys(route, {select_all}, action.text);
}

}  // namespace offstage::desktop
