#pragma once

#include <span>
#include <string>
#include <vector>

#include "messages/model/tree.hpp"
#include "messages/tree/refs.hpp"

namespace offstage {

/// Whether the element's name or value holds a text that has been through `fold`.
bool mentions(const Element& element, std::string_view folded);

/// The read that finds all the candidates for a target given by name or role.
Query query_for(const Target& target);

/// The indexes of the elements that a target given by name or role could mean.
std::vector<std::size_t> matches_of(const Tree& tree, const Target& target);

/// The one element that a target's name, role and `within` mean. Fails with `no_element`, or with `ambiguous`
/// and a list of the matches.
Result<Element> select(const Tree& tree, const Target& target, Refs& refs);

/// The unnamed field that stands next to a label, on its line; null if there is none.
const Element* field_beside(const Tree& tree, const Element& label);

/// The one window that `name` means.
Result<Window> select(std::span<const Window> windows, const WindowName& name);

/// The one installed application with this id or name.
Result<App> select(std::span<const App> apps, std::string_view name);

}  // namespace offstage
