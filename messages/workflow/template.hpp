#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "messages/model/action.hpp"
#include "messages/model/error.hpp"

namespace offstage {

using Values = std::map<std::string, std::string>;

struct Filled {
  std::string text;
  /// The template's own `{{secret:NAME}}`s, which are left in the text. One that a value brings is not among
  /// them.
  std::vector<SecretUse> secrets;
};

/// Replaces each `{{name}}` in one pass, so that a value is never itself expanded.
Result<Filled> fill_template(std::string_view text, const Values& values);

/// The names of the values that a text uses.
std::set<std::string> names_in(std::string_view text);

}  // namespace offstage
