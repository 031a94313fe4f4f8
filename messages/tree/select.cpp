#include "messages/tree/select.hpp"

#include <algorithm>
#include <numeric>

#include "messages/text/fold.hpp"
#include "messages/text/text.hpp"
#include "messages/tree/describe.hpp"
#include "messages/tree/roles.hpp"
#include "messages/tree/structure.hpp"

namespace offstage {
namespace {

constexpr std::size_t matches_listed = 12;

using Indexes = std::vector<std::size_t>;

Indexes all_of(std::size_t count) {
  Indexes indexes(count);
  std::iota(indexes.begin(), indexes.end(), 0);
  return indexes;
}

/// Keeps those that pass, unless none does.
void prefer(Indexes& matches, const std::function<bool(std::size_t)>& passes) {
  if (std::ranges::any_of(matches, passes)) std::erase_if(matches, std::not_fn(passes));
}

/// A name as it is compared when no name matches exactly. Menus end an item that opens a dialog with dots,
/// and forms end a label with a colon.
std::string loosely(std::string_view name) {
  std::string folded = fold(trim(name));
  std::string_view bare = folded;
  if (bare.size() > 3 && bare.ends_with("...")) bare.remove_suffix(3);
  if (bare.size() > 1 && bare.ends_with(':')) bare.remove_suffix(1);
  return std::string{trim(bare)};
}

using NameAt = std::function<std::string_view(std::size_t)>;

void keep_loosely_named(Indexes& matches, std::string_view wanted, const NameAt& name) {
  const std::string loose = loosely(wanted);
  std::erase_if(matches, [&](std::size_t index) { return loosely(name(index)) != loose; });
}

void prefer_exactly_named(Indexes& matches, std::string_view wanted, const NameAt& name) {
  prefer(matches, [&](std::size_t index) { return trim(name(index)) == trim(wanted); });
}

void keep_named(Indexes& matches, std::string_view wanted, const NameAt& name) {
  keep_loosely_named(matches, wanted, name);
  prefer_exactly_named(matches, wanted, name);
}

/// Whether a text inside this element speaks of it alone. If Ann's row has no such button, Bob's must not
/// stand in for it.
bool bounds_its_text(const Element& element, bool has_children) {
  switch (element.role) {
    case Role::row:
    case Role::listitem:
    case Role::article:
    case Role::form:
    case Role::dialog:
    case Role::alertdialog: return true;
    case Role::group:
    case Role::region:
    case Role::radiogroup: return has_children && !element.name.empty();
    default: return false;
  }
}

/// Narrows to the matches that lie closest to the text. The text picks out the smallest container that holds
/// both it and a match, so that "Ann" means Ann's row and not the table around it.
void keep_within(Indexes& matches, const Tree& tree, const Structure& structure, std::string_view text) {
  const auto& elements = tree.elements;
  const std::string folded = fold(trim(text));
  Indexes anchors = all_of(elements.size());
  std::erase_if(anchors, [&](std::size_t index) { return !mentions(elements[index], folded); });
  prefer(anchors, [&](std::size_t index) {
    return fold(trim(elements[index].name)) == folded || fold(trim(elements[index].value)) == folded;
  });
  if (anchors.empty() && contains_folded(tree.window.title, folded)) return;

  const auto holds_match = [&](std::size_t index) {
    const auto next = std::ranges::lower_bound(matches, index);
    return next != matches.end() && *next < structure.end(index);
  };
  std::vector<bool> inside(elements.size());
  for (std::size_t up : anchors) {
    while (up != Structure::none && !holds_match(up)) {
      up = bounds_its_text(elements[up], up + 1 < structure.end(up)) ? Structure::none : structure.parent(up);
    }
    if (up == Structure::none || inside[up]) continue;
    for (std::size_t member = up; member < structure.end(up); ++member) inside[member] = true;
  }
  std::erase_if(matches, [&](std::size_t index) { return !inside[index]; });
}

/// Words near an element that tell it from its namesakes.
std::string neighbourhood(const Tree& tree, const Structure& structure, std::size_t index) {
  const std::size_t parent = structure.parent(index);
  for (std::size_t up = parent; up != Structure::none; up = structure.parent(up)) {
    for (std::size_t near = up; near < std::min(structure.end(up), up + matches_listed); ++near) {
      const std::string_view name = trim(tree.elements[near].name);
      if (!name.empty() && name != trim(tree.elements[index].name)) return " near " + quote(name, 40);
    }
  }
  return {};
}

std::string listing(const Indexes& matches, const std::function<std::string(std::size_t)>& line) {
  std::string text;
  for (std::size_t at = 0; at < std::min(matches.size(), matches_listed); ++at)
    text += "\n" + line(matches[at]);
  if (matches.size() > matches_listed) text += fmt::format("\nand {} more", matches.size() - matches_listed);
  return text;
}

std::string wording(const Target& target) {
  std::string text{target.role ? name_of(*target.role) : "element"};
  if (target.name) text += " named " + quote(*target.name);
  if (!target.within.empty()) text += " within " + quote(target.within);
  if (target.nth) text += fmt::format(" with nth {}", *target.nth);
  return text;
}

}  // namespace

bool mentions(const Element& element, std::string_view folded) {
  return contains_folded(element.name, folded) || contains_folded(element.value, folded);
}

Query query_for(const Target& target) {
  Query query{Extent::everything};
  if (!target.name || loosely(*target.name).empty()) return query;
  // The name as it was given, since a surface may fold case less thoroughly.
  std::string_view name = trim(*target.name);
  for (const std::string_view ending : {"...", "…", ":"}) {
    if (name.size() > ending.size() && name.ends_with(ending)) name.remove_suffix(ending.size());
  }
  query.containing.emplace_back(trim(name));
  if (!target.within.empty()) query.containing.emplace_back(trim(target.within));
  return query;
}

std::vector<std::size_t> matches_of(const Tree& tree, const Target& target) {
  const auto& elements = tree.elements;
  const auto name = [&](std::size_t index) -> std::string_view { return elements[index].name; };
  Indexes matches = all_of(elements.size());
  if (target.role)
    std::erase_if(matches, [&](std::size_t index) { return elements[index].role != *target.role; });
  if (target.name) keep_loosely_named(matches, *target.name, name);
  // A label, a heading or a cell often repeats the name of the control that is meant.
  prefer(matches, [&](std::size_t index) { return is_control(elements[index]); });
  prefer(matches, [&](std::size_t index) { return elements[index].role != Role::text; });
  if (!target.within.empty()) keep_within(matches, tree, Structure{elements}, target.within);
  if (target.name) prefer_exactly_named(matches, *target.name, name);
  if (!target.nth) return matches;
  return std::cmp_less_equal(*target.nth, matches.size()) ? Indexes{matches[*target.nth - 1]} : Indexes{};
}

Result<Element> select(const Tree& tree, const Target& target, Refs& refs) {
  const auto& elements = tree.elements;
  const Structure structure{elements};
  const auto line = [&](std::size_t index) {
    const Element& element = elements[index];
    return fmt::format("{} {}{}{}", label(element), to_string(refs.of(tree.window.id, element.key)),
                       states_text(element), neighbourhood(tree, structure, index));
  };

  const Indexes matches = matches_of(tree, target);
  if (matches.size() == 1) return elements[matches.front()];
  if (!matches.empty()) {
    return fail(ErrorCode::ambiguous, "more than one {}. Use a ref, or add role or within:{}",
                wording(target), listing(matches, line));
  }
  Indexes similar = all_of(target.name ? elements.size() : 0);
  const std::string wanted = loosely(target.name.value_or(""));
  std::erase_if(similar, [&](std::size_t index) { return !contains_folded(elements[index].name, wanted); });
  return fail(
      ErrorCode::no_element, "no {} in window {}. {}{}", wording(target), to_string(tree.window.id),
      similar.empty() ? "Call read_screen_ax to see what is there." : "Similar:", listing(similar, line));
}

const Element* field_beside(const Tree& tree, const Element& label) {
  if (label.role != Role::text || is_control(label)) return nullptr;
  const auto at = std::ranges::find(tree.elements, label.key, &Element::key);
  const auto next = std::find_if(at, tree.elements.end(), [&at](const Element& other) {
    return &other != &*at && (is_control(other) || !other.name.empty());
  });
  if (next == tree.elements.end() || !next->name.empty()) return nullptr;
  const bool field =
      next->role == Role::textbox || next->role == Role::combobox || next->role == Role::spinbutton;
  const bool level = next->box.contains({next->box.x, label.box.centre().y});
  if (!field || !level) return nullptr;
  // A combo box that can be typed in holds the field.
  const auto inner = std::next(next);
  const bool holds_field =
      inner != tree.elements.end() && inner->depth > next->depth && inner->role == Role::textbox;
  return holds_field ? &*inner : &*next;
}

Result<Window> select(std::span<const Window> windows, const WindowName& name) {
  Indexes matches = all_of(windows.size());
  std::erase_if(matches,
                [&](std::size_t index) { return name.pid != 0 && windows[index].id.pid != name.pid; });
  for (const std::size_t index : matches) {
    if (parse_number<std::uint64_t>(name.number_or_title) == windows[index].id.number) return windows[index];
  }
  keep_named(matches, name.number_or_title,
             [&](std::size_t index) -> std::string_view { return windows[index].title; });
  if (matches.size() == 1) return windows[matches.front()];
  const std::string given =
      quote(fmt::format("{}/{}", name.pid == 0 ? "*" : std::to_string(name.pid), name.number_or_title));
  if (matches.empty()) return fail(ErrorCode::no_window, "there is no window {}. Call list_windows.", given);
  return fail(ErrorCode::ambiguous, "more than one window is {}. Use one of these ids:{}", given,
              listing(matches, [&](std::size_t index) { return describe(windows[index]); }));
}

Result<App> select(std::span<const App> apps, std::string_view name) {
  if (name.ends_with(".desktop")) name.remove_suffix(8);
  const auto line = [&](std::size_t index) {
    return fmt::format("{} {}", escape(apps[index].entry), quote(apps[index].name));
  };
  for (const auto field : {&App::entry, &App::name, &App::program}) {
    Indexes matches = all_of(apps.size());
    keep_named(matches, name, [&](std::size_t index) -> std::string_view { return apps[index].*field; });
    if (matches.size() == 1) return apps[matches.front()];
    if (!matches.empty()) {
      return fail(ErrorCode::ambiguous, "more than one application is {}. Use one of these ids:{}",
                  quote(name), listing(matches, line));
    }
  }
  return fail(ErrorCode::bad_request,
              "app: no installed application is {}. Call list_apps, or open_urls for a website.",
              quote(name));
}

}  // namespace offstage
