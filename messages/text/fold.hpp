#pragma once

#include <string>
#include <string_view>

namespace offstage {

/// A form of `text` for comparing it whatever its case, its composition, or its kind of space or ellipsis.
std::string fold(std::string_view text);

std::string lower_case(std::string_view text);

/// Whether `text` holds `folded_part`, which has been through `fold`.
bool contains_folded(std::string_view text, std::string_view folded_part);

}  // namespace offstage
