#include "platform/atspi/actions.hpp"

#include <algorithm>

#include "messages/text/fold.hpp"
#include "messages/text/text.hpp"
#include "platform/atspi/details.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::atspi {
namespace {

using namespace std::chrono_literals;

/// Qt answers only when the action is over, which for a modal dialog is when that closes.
constexpr auto answer_limit = 50ms;
constexpr auto selection_limit = 1s;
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

/// Qt and LibreOffice count a text in UTF-16 units, and the others in characters.
int length_of(std::string_view text, Toolkit toolkit) {
  const std::u32string characters = code_points(text);
  const bool in_units = is_qt(toolkit) || toolkit == Toolkit::libreoffice;
  const auto pairs = std::ranges::count_if(characters, [](char32_t one) { return one > 0xffff; });
  return static_cast<int>(std::ssize(characters) + (in_units ? pairs : 0));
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
  TRY(const Stretch selected, selection_of(source, node, deadline));
  TRY(int caret, bus.property(node.object, text::caret, &Answer::integer, deadline));
  ENSURE(deadline.not_stopped());
  if (!selected.empty()) {
    caret = selected.start;
    bus.call(node.object, text::erase, {}, selected.start, selected.end);
  }
  // GTK takes the length in bytes, and Qt in its units, to which it pads or cuts the text.
  const int length =
      is_qt(source.toolkit) ? length_of(words, source.toolkit) : static_cast<int>(words.size());
  TRY(const bool taken,
      bus.ask(node.object, text::insert, &Answer::truth, deadline, caret, words.c_str(), length));
  if (!taken) return !selected.empty();
  bus.call(node.object, text::set_caret, {}, caret + length_of(words, source.toolkit));
  ENSURE(bus.finish(deadline));
  return true;
}

Result<Stretch> selection_of(const Source& source, const Node& node, const Deadline& deadline) {
  Stretch selected;
  const auto keep = [&selected](Answer& answer) {
    const int one = answer.integer();
    const int other = answer.integer();
    selected = {std::min(one, other), std::max(one, other)};
  };
  source.bus->call(node.object, text::selection, keep, 0);
  ENSURE(source.bus->finish(deadline));
  return selected;
}

Result<Stretch> find_phrase(const Source& source, const Node& node, const std::string& phrase,
                            const Deadline& deadline) {
  TRY(const int length, source.bus->property(node.object, text::length, &Answer::integer, deadline));
  if (length > longest_text) {
    return fail(ErrorCode::not_actionable,
                "the text is over {} characters long; use the application's own search", longest_text);
  }
  TRY(const std::string whole,
      source.bus->ask(node.object, text::between, &Answer::text, deadline, 0, length));
  const std::size_t found = whole.find(phrase);
  if (found == std::string::npos)
    return fail(ErrorCode::no_element, "the text does not hold {}", quote(phrase));
  const int start = length_of(std::string_view{whole}.substr(0, found), source.toolkit);
  return Stretch{start, start + length_of(phrase, source.toolkit)};
}

Result<bool> select_text(const Source& source, const Node& node, Stretch stretch, const Deadline& deadline) {
  Bus& bus = *source.bus;
  TRY(const int caret, bus.property(node.object, text::caret, &Answer::integer, deadline));
  ENSURE(deadline.not_stopped());
  // This ends the old selection, which GTK 4 would not change.
  ENSURE(bus.ask(node.object, text::set_caret, &Answer::truth, deadline, stretch.start));
  // GTK 4 does this and never answers.
  std::ignore = bus.ask(node.object, text::add_selection, &Answer::truth, deadline.within(answer_limit),
                        stretch.start, stretch.end);
  // A browser's page takes the selection a moment later.
  for (const Deadline limit = deadline.within(selection_limit); !limit.passed();) {
    TRY(const Stretch selected, selection_of(source, node, deadline));
    if (selected == stretch) return true;
    ENSURE(posix::pause(5ms, limit));
  }
  ENSURE(bus.ask(node.object, text::set_caret, &Answer::truth, deadline, caret));
  return false;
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
