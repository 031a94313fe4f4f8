#include "messages/tree/structure.hpp"

#include "messages/text/text.hpp"
#include "messages/tree/roles.hpp"

namespace offstage {
namespace {

bool stands_alone(const Element& element) {
  if (element.role == Role::separator || element.role == Role::scrollbar) return false;
  return is_control(element) || is_drawn(element.role) || element.role == Role::progressbar ||
         element.is(State::scrollable) || !trim(element.name).empty() || !element.value.empty();
}

/// A container that says something about what it holds, even with no name.
bool is_meaningful_container(Role role) {
  switch (role) {
    case Role::generic:
    case Role::group:
    case Role::paragraph:
    case Role::rowgroup:
    case Role::list:
    case Role::listitem:
    case Role::document:
    case Role::application:
    case Role::region:
    case Role::tabpanel:
    case Role::text: return false;
    default: return true;
  }
}

bool repeats(const Element& text, const Element& other) {
  return other.role != Role::text && trim(text.name) == trim(other.name);
}

}  // namespace

Structure::Structure(std::span<const Element> elements)
    : parents_(elements.size(), none), ends_(elements.size(), elements.size()) {
  std::size_t open = none;
  for (std::size_t index = 0; index < elements.size(); ++index) {
    for (; open != none && elements[open].depth >= elements[index].depth; open = parents_[open]) {
      ends_[open] = index;
    }
    parents_[index] = std::exchange(open, index);
  }
}

std::vector<bool> informative(std::span<const Element> elements, const Structure& structure) {
  std::vector<bool> kept(elements.size());
  std::vector<bool> holds_kept(elements.size());
  std::size_t next_kept = Structure::none;
  for (std::size_t index = elements.size(); index-- > 0;) {
    const Element& element = elements[index];
    const std::size_t parent = structure.parent(index);
    const bool echo = element.role == Role::text && !is_control(element) &&
                      ((parent != Structure::none && repeats(element, elements[parent])) ||
                       (next_kept != Structure::none && is_control(elements[next_kept]) &&
                        repeats(element, elements[next_kept])));
    // An empty cell keeps the columns of its row in line.
    kept[index] = !echo && (stands_alone(element) || is_cell(element.role) ||
                            (holds_kept[index] && is_meaningful_container(element.role)));
    if (kept[index]) next_kept = index;
    if (parent != Structure::none && (kept[index] || holds_kept[index])) holds_kept[parent] = true;
  }
  return kept;
}

}  // namespace offstage
