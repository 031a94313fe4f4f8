#pragma once

#include <optional>
#include <string>
#include <vector>

#include "messages/model/action.hpp"
#include "messages/model/error.hpp"
#include "messages/model/image.hpp"
#include "messages/model/target.hpp"

namespace offstage {

enum class Outcome : std::uint8_t { ok, changed, unchanged, error };

struct Node {
  Ref ref;
  Element element;
};

/// What a tool call gives back.
struct ToolResult {
  Outcome outcome = Outcome::ok;
  /// Exactly what a model gets.
  std::string text;
  std::optional<ErrorCode> code;
  std::optional<WindowId> window;
  std::optional<Route> route;
  std::optional<std::vector<Window>> windows;
  std::optional<std::vector<Node>> nodes;
  std::optional<Image> image;
  /// The line that met the call's expectation.
  std::string confirmation;
  /// The call may have sent input, whatever its outcome.
  bool sent = false;
  /// The windows that `open_app` or `open_urls` made.
  std::vector<WindowId> opened;

  static ToolResult of(const Error& error) {
    return {Outcome::error, fmt::format("error {}: {}", name_of(error.code), error.message), error.code};
  }
};

}  // namespace offstage
