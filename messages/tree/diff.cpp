#include "messages/tree/diff.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

#include "messages/text/pages.hpp"
#include "messages/text/text.hpp"
#include "messages/tree/describe.hpp"
#include "messages/tree/render.hpp"
#include "messages/tree/roles.hpp"

namespace offstage {
namespace {

constexpr std::size_t removals_listed = 6;

States lasting_states(const Element& element) {
  States states =
      element.states.without({State::focused, State::offscreen, State::default_, State::scrollable});
  // In a menu, `selected` is the highlight that follows the pointer.
  if (is_menu_item(element.role) || element.role == Role::menu) states.set(State::selected, false);
  return states;
}

bool alike(const Element& one, const Element& other) {
  return one.role == other.role && one.name == other.name && one.value == other.value &&
         lasting_states(one) == lasting_states(other);
}

/// Whether two lists read the same, whatever their keys.
bool read_alike(const std::vector<Change>& removed, const std::vector<Change>& added) {
  return std::ranges::equal(removed, added, [](const Change& gone, const Change& come) {
    return alike(*gone.before, *come.after);
  });
}

std::string removals(const Diff& diff) {
  std::string text;
  std::size_t count = 0;
  for (const Change& change : diff.changes) {
    if (change.after != nullptr || is_sheet_cell(*change.before)) continue;
    if (++count <= removals_listed) text += "\n- " + label(*change.before);
  }
  return count > removals_listed ? fmt::format("{}\n- and {} more", text, count - removals_listed) : text;
}

/// A view leaves a sheet's empty cells out.
std::string emptied_cells(const Diff& diff) {
  std::string names;
  for (const auto& [before, after] : diff.changes) {
    if (before != nullptr && after != nullptr && is_sheet_cell(*after) && after->value.empty() &&
        !before->value.empty())
      names += " " + after->name;
  }
  return names.empty() ? "" : "\n~ now empty:" + names;
}

/// The states that an element has lost, since a line shows only those that it has.
std::string lost_states(const Change& change) {
  if (change.before == nullptr) return {};
  Element lost = *change.before;
  lost.states = lasting_states(*change.before).without(change.after->states);
  const std::string states = states_text(lost);
  if (is_sheet_cell(lost)) return {};
  if (!states.empty()) return fmt::format(" (no longer{})", states);
  const bool emptied = change.after->value.empty() && !change.before->value.empty() &&
                       change.after->name != change.before->value;
  return emptied ? " (now empty)" : "";
}

}  // namespace

Diff diff(const Tree& before, const Tree& after, const KeySet& ignored) {
  Diff result{.title = before.window.title != after.window.title,
              .address = before.window.url != after.window.url,
              .size = before.window.bounds.width != after.window.bounds.width ||
                      before.window.bounds.height != after.window.bounds.height,
              .partial = before.omitted.past_limit || after.omitted.past_limit};
  const auto was_shown = informative(before.elements, Structure{before.elements});
  const auto is_shown = informative(after.elements, Structure{after.elements});
  std::unordered_map<std::string_view, std::size_t> old_index;
  for (std::size_t index = 0; index < before.elements.size(); ++index) {
    old_index.emplace(before.elements[index].key.text, index);
  }

  std::vector<bool> survives(before.elements.size());
  std::vector<Change> added;
  std::size_t previous = 0;
  for (std::size_t index = 0; index < after.elements.size(); ++index) {
    const Element& now = after.elements[index];
    const auto found = old_index.find(now.key.text);
    if (found != old_index.end()) survives[found->second] = true;
    if (ignored.contains(now.key)) continue;
    if (found == old_index.end()) {
      if (is_shown[index]) added.push_back({nullptr, &now});
      continue;
    }
    const Element& then = before.elements[found->second];
    result.moved |= then.box != now.box || (now.role == Role::scrollbar && then.value != now.value);
    if (!is_shown[index] && !was_shown[found->second]) continue;
    // A control may be named by a label inside it, which was left out.
    const bool name_cut = result.partial && then.name.empty() != now.name.empty();
    if (!alike(then, now) && !name_cut) result.changes.push_back({&then, &now});
    if (then.in_view() && now.in_view())
      result.reordered |= std::exchange(previous, found->second) > found->second;
  }

  std::vector<Change> removed;
  for (std::size_t index = 0; index < before.elements.size(); ++index) {
    const Element& then = before.elements[index];
    // What is out of view is in a view only just after it has changed, so its absence says nothing.
    if (!survives[index] && was_shown[index] && then.in_view() && !ignored.contains(then.key)) {
      removed.push_back({&then, nullptr});
    }
  }
  if (!result.partial && !read_alike(removed, added)) {
    result.changes.insert(result.changes.end(), added.begin(), added.end());
    result.changes.insert(result.changes.end(), removed.begin(), removed.end());
  }
  return result;
}

std::string render(const Diff& diff, const Tree& after, Refs& refs) {
  const auto whole_view = [&] { return "\n" + render(after, ViewOptions{}, refs).value().text; };
  if (diff.address || diff.reordered) return whole_view();

  std::vector<bool> shown(after.elements.size());
  std::vector<const Change*> change_at(after.elements.size());
  for (const Change& change : diff.changes) {
    if (change.after == nullptr ||
        (is_sheet_cell(*change.after) && change.after->value.empty() && !change.after->is(State::focused)))
      continue;
    const auto index = static_cast<std::size_t>(change.after - after.elements.data());
    shown[index] = true;
    change_at[index] = &change;
  }

  std::string text;
  if (diff.title) text += "\n~ title " + quote(after.window.title);
  if (diff.size) text += fmt::format("\n~ size {}x{}", after.window.bounds.width, after.window.bounds.height);
  const RefOf ref_of = [&](const Element& element) { return refs.of(after.window.id, element.key); };
  for (const Line& line : lay_out(after.elements, Structure{after.elements}, shown, LongText::cut)) {
    const Change& change = *change_at[line.members.front()];
    std::string words = text_of(line, after.elements, LongText::cut, ref_of);
    if (words.empty() && change.before != nullptr) words = label(*change.after);
    if (words.empty()) continue;
    text += fmt::format("\n{} {:{}}{}{}", change.before != nullptr ? '~' : '+', "", line.indent, words,
                        lost_states(change));
    if (text.size() > page_bytes) return whole_view();
  }
  text += emptied_cells(diff) + removals(diff);
  return diff.partial ? text + "\n! the tree is too large to tell what came or went; read with find" : text;
}

}  // namespace offstage
