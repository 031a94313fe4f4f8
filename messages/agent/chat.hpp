#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "messages/model/image.hpp"
#include "messages/model/task.hpp"

/// A conversation with a model, in no API's own terms.
namespace offstage::agent {

struct ToolOffer {
  std::string name;
  std::string help;
  /// A JSON Schema, as text.
  std::string schema;
};

/// What stays the same for a whole conversation, and so can be cached.
struct Briefing {
  std::string system;
  std::vector<ToolOffer> tools;
};

struct ToolUse {
  std::string id;
  std::string name;
  /// As the model wrote them, so not necessarily JSON.
  std::string arguments;
};

struct ToolAnswer {
  std::string id;
  std::string text;
  bool failed = false;
  std::optional<Image> image;
};

/// What the model is told next: an answer to each of its last tool uses, and then anything else.
struct Turn {
  std::vector<ToolAnswer> answers;
  std::string text;
  std::optional<Image> image;
};

struct Reply {
  enum class End : std::uint8_t { complete, cut_off, refused };

  std::string text;
  std::vector<ToolUse> uses;
  End end = End::complete;
  Tokens tokens;
};

}  // namespace offstage::agent
