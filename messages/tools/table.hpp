#pragma once

#include <span>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "messages/model/error.hpp"

namespace offstage::tool {

/// Keeps keys in the order in which they were written.
using Json = nlohmann::ordered_json;

/// The one tool that no session runs: it starts a worker, which has a session of its own.
inline constexpr std::string_view task_tool = "computer_use_task";

struct Spec {
  std::string_view name;
  std::string_view help;
  /// It sends no input.
  bool read_only = false;
  /// The members of the JSON Schema's `properties`, and of its `required`.
  std::string properties;
  std::string_view required;

  Json schema() const;
};

/// The one table of tools. The MCP tool list, validation, the CLI's help and the reference all come from it.
std::span<const Spec> table();

/// Fails with `bad_request` and the names of the tools.
Result<const Spec*> find_spec(std::string_view name);

}  // namespace offstage::tool
