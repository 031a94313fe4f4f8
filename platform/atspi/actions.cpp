#include "platform/atspi/actions.hpp"

#include <algorithm>

#include "messages/text/fold.hpp"
#include "messages/text/text.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::atspi {
namespace {

using namespace std::chrono_literals;

/// Qt answers only when the action is over, which for a modal dialog is when that closes.
constexpr auto answer_limit = 50ms;
constexpr int most_actions = 8;

/// Best first.
constexpr auto click_names = std::to_array<std::string_view>(
    {"click", "press", "toggle", "jump", "check", "uncheck", "activate", "select"});

Result<int> count_actions(const Source& source, const Node& node, const Deadline& deadline) {
  // Firefox starts to collect a page's actions only when it is first asked for one.
  const Deadline limit = deadline.within(source.toolkit == Toolkit::firefox ? 1s : 0s);
  for (;;) {
    TRY(const int count, source.bus->property(node.object, action::count, &Answer::integer, deadline));
    if (count > 0 || limit.passed()) return count;
    ENSURE(posix::pause(10ms, limit));
  }
}

Result<bool> run_first_of(std::span<const std::string_view> wanted, const Source& source, const Node& node,
                          const Deadline& deadline) {
  Bus& bus = *source.bus;
  TRY(const int count, count_actions(source, node, deadline));
  std::vector<std::string> names;
  for (int index = 0; index < std::min(count, most_actions); ++index) {
    bus.call(
        node.object, action::name, [&names](Answer& answer) { names.push_back(lower_case(answer.text())); },
        index);
  }
  ENSURE(bus.finish(deadline));
  const auto best = std::ranges::find_first_of(wanted, names);
  if (best == wanted.end()) return false;

  const auto index = static_cast<int>(std::ranges::find(names, *best) - names.begin());
  ENSURE(deadline.not_stopped());
  // A "no" proves nothing, as an application that the action ends gives one too.
  std::ignore = bus.ask(node.object, action::perform, &Answer::truth, Deadline::after(answer_limit), index);
  return true;
}

}  // namespace

Result<bool> activate(const Source& source, const Node& node, const Deadline& deadline) {
  return run_first_of(click_names, source, node, deadline);
}

Result<bool> take_focus(const Source& source, const Node& node, const Deadline& deadline) {
  if (is_qt(source.toolkit))
    return run_first_of(std::to_array<std::string_view>({"setfocus"}), source, node, deadline);
  ENSURE(deadline.not_stopped());
  return source.bus->ask(node.object, component::grab_focus, &Answer::truth, deadline);
}

Result<bool> select_in(const Source& source, const Object& container, const Node& node,
                       const Deadline& deadline) {
  TRY(const int index, source.bus->ask(node.object, accessible::index, &Answer::integer, deadline));
  if (index < 0) return false;
  const auto chosen =
      source.bus->ask(container, select_child, &Answer::truth, deadline.within(answer_limit), index);
  ENSURE(deadline.not_stopped());
  return chosen.value_or(true);
}

Result<bool> set_text(const Source& source, const Node& node, const std::string& words,
                      const Deadline& deadline) {
  ENSURE(deadline.not_stopped());
  return source.bus->ask(node.object, text::replace, &Answer::truth, deadline, words.c_str());
}

Result<bool> insert_text(const Source& source, const Node& node, const std::string& words,
                         const Deadline& deadline) {
  Bus& bus = *source.bus;
  int start = 0;
  int end = 0;
  const auto keep = [&](Answer& answer) {
    start = answer.integer();
    end = answer.integer();
  };
  bus.call(node.object, text::selection, keep, 0);
  TRY(int caret, bus.property(node.object, text::caret, &Answer::integer, deadline));
  ENSURE(deadline.not_stopped());
  if (start != end) {
    caret = std::min(start, end);
    bus.call(node.object, text::erase, {}, caret, std::max(start, end));
  }
  // GTK takes the length in bytes, and Qt in UTF-16 units, to which it pads or cuts the text.
  const std::u32string characters = code_points(words);
  const auto units =
      characters.size() + std::ranges::count_if(characters, [](char32_t one) { return one > 0xffff; });
  const auto length = static_cast<int>(is_qt(source.toolkit) ? units : words.size());
  TRY(const bool taken,
      bus.ask(node.object, text::insert, &Answer::truth, deadline, caret, words.c_str(), length));
  if (!taken) return start != end;
  bus.call(node.object, text::set_caret, {},
           caret + static_cast<int>(is_qt(source.toolkit) ? units : characters.size()));
  ENSURE(bus.finish(deadline));
  return true;
}

Result<bool> set_number(const Source& source, const Node& node, double number, const Deadline& deadline) {
  ENSURE(deadline.not_stopped());
  bool taken = false;
  source.bus->call(
      node.object, set_property, [&taken](Answer& answer) { taken = answer.ok(); }, value::interface,
      value::current.name, "d", number);
  ENSURE(source.bus->finish(deadline));
  return taken;
}

}  // namespace offstage::atspi
