#pragma once

#include <optional>
#include <set>
#include <string>

#include "messages/model/tree.hpp"

namespace offstage {

/// The lines of a window's title, names and values that hold some text.
using Sightings = std::multiset<std::string>;

/// Closed menus are passed over, and so is case.
Sightings sightings(const Tree& tree, std::string_view text);

/// A line that is there `after` and was not there `before`, or not as often.
std::optional<std::string> new_sighting(const Sightings& before, const Sightings& after);

}  // namespace offstage
