#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "messages/agent/chat.hpp"
#include "messages/wire/json.hpp"

namespace offstage::llm {

/// How one API spells a conversation.
class Dialect {
 public:
  virtual ~Dialect() = default;

  /// From a base address, which may be empty, without a final slash.
  virtual std::string endpoint(const std::string& base) const = 0;
  virtual std::vector<std::string> headers(const std::string& key) const = 0;

  /// A request with no turn in it yet. It has `messages`.
  virtual Json start(const Settings::Model& model, const agent::Briefing& briefing) const = 0;

  virtual void add_turn(Json& request, const agent::Turn& turn) const = 0;

  /// Reads a response, and adds it to the request. For one of another shape it throws a JSON error, and
  /// adds nothing.
  virtual agent::Reply add_reply(Json& request, const Json& response) const = 0;
};

std::unique_ptr<Dialect> make_anthropic();
std::unique_ptr<Dialect> make_openai();

/// A member of an object; `otherwise` if it is missing or null, as servers differ on which they send.
template <class T>
T member(const Json& object, const char* name, const T& otherwise) {
  const auto found = object.find(name);
  return found == object.end() || found->is_null() ? otherwise : found->template get<T>();
}

/// A count of tokens, held to where a task's sums cannot overflow.
inline std::int64_t tokens_in(const Json& usage, const char* name) {
  constexpr double most = 1e12;
  return static_cast<std::int64_t>(std::clamp(member(usage, name, 0.0), 0.0, most));
}

}  // namespace offstage::llm
