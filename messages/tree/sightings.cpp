#include "messages/tree/sightings.hpp"

#include <algorithm>

#include "messages/text/fold.hpp"
#include "messages/text/text.hpp"

namespace offstage {

Sightings sightings(const Tree& tree, std::string_view text) {
  const std::string folded = fold(text);
  const bool spans_lines = text.find('\n') != std::string_view::npos;
  Sightings seen;
  const auto look_at = [&](std::string_view words) {
    if (!contains_folded(words, folded)) return;
    // A long text is taken by lines, so that an edit elsewhere in it does not make an old line new.
    for (const std::string_view line : spans_lines ? std::vector{words} : split(words, '\n')) {
      if (contains_folded(line, folded)) seen.emplace(trim(line));
    }
  };
  look_at(tree.window.title);
  for (const Element& element : tree.elements) {
    if (element.is(State::closed)) continue;
    look_at(element.name);
    look_at(element.value);
  }
  return seen;
}

std::optional<std::string> new_sighting(const Sightings& before, const Sightings& after) {
  const auto found = std::ranges::find_if(
      after, [&](const std::string& line) { return after.count(line) > before.count(line); });
  return found == after.end() ? std::nullopt : std::optional{*found};
}

}  // namespace offstage
