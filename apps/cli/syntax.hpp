#pragma once

#include <string>
#include <vector>

namespace offstage::cli {

/// An option, or an argument that is known by its place.
struct Parameter {
  /// `--out`, or `FILE` for an argument.
  std::string name;
  /// What stands for an option's value. A flag has none.
  std::string value;
  std::string help;
  std::vector<std::string> choices;
  bool required = false;

  bool is_option() const { return name.starts_with('-'); }
};

/// A command as the parser knows it, for the manual page and for completion.
struct Syntax {
  std::string name;
  std::string help;
  std::vector<Parameter> parameters;
  std::vector<Syntax> commands;
};

}  // namespace offstage::cli
