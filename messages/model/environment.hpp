#pragma once

#include <map>
#include <string>

namespace offstage {

using Variables = std::map<std::string, std::string, std::less<>>;

/// What a session takes from the local client that starts it.
struct Environment {
  Variables variables;
  std::string working_folder;

  /// A variable's value; empty if it is not set.
  std::string get(std::string_view name) const {
    const auto found = variables.find(name);
    return found == variables.end() ? std::string{} : found->second;
  }

  /// A path that no shell has seen, with the home for a leading `~/`.
  std::string expanded(std::string path) const {
    if (path.starts_with("~/")) path.replace(0, 1, get("HOME"));
    return path;
  }
};

}  // namespace offstage
