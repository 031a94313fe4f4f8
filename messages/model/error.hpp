#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include <fmt/core.h>
#include <tl/expected.hpp>

#include "messages/model/enum_names.hpp"

namespace offstage {

enum class ErrorCode : std::uint8_t {
  bad_request,
  no_window,
  no_element,
  ambiguous,
  stale_ref,
  not_actionable,
  permission,
  blocked,
  needs_approval,
  rejected,
  window_changed,
  no_route,
  not_responding,
  timeout,
  busy,
  taken_over,
  stopped,
  /// Something that Offstage relies on is missing or broken: a program, a display, the disk, the settings.
  unavailable,
};

/// The message is read by a model or a person. It names the cause, says what to do next, and holds text from
/// a window only through `quote`.
struct Error {
  ErrorCode code = ErrorCode::unavailable;
  std::string message;
  /// Some input had gone out before the failure.
  bool sent = false;
};

template <class T = void>
using Result = tl::expected<T, Error>;

template <class... Args>
tl::unexpected<Error> fail(ErrorCode code, fmt::format_string<Args...> format, Args&&... args) {
  return tl::unexpected{Error{code, fmt::format(format, std::forward<Args>(args)...)}};
}

/// The same failure, found after some input had gone out. `more` is added to its message.
inline tl::unexpected<Error> after_input(Error error, std::string_view more = {}) {
  return tl::unexpected{Error{error.code, error.message.append(more), true}};
}

/// Passes on the error of a failed result as a result of any type.
template <class T>
tl::unexpected<Error> failure(const Result<T>& failed) {
  return tl::unexpected{failed.error()};
}

}  // namespace offstage

#define OFFSTAGE_JOIN_TOKENS(a, b) a##b
#define OFFSTAGE_JOIN(a, b) OFFSTAGE_JOIN_TOKENS(a, b)
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a keyword and a declaration
#define OFFSTAGE_ENSURE_WITH(leave, ...)                                            \
  do {                                                                              \
    if (auto ensured = (__VA_ARGS__); !ensured) leave ::offstage::failure(ensured); \
  } while (false)
#define OFFSTAGE_TRY_WITH(leave, declaration, ...)                                                  \
  auto OFFSTAGE_JOIN(tried_, __LINE__) = (__VA_ARGS__);                                             \
  if (!OFFSTAGE_JOIN(tried_, __LINE__)) leave ::offstage::failure(OFFSTAGE_JOIN(tried_, __LINE__)); \
  declaration = std::move(*OFFSTAGE_JOIN(tried_, __LINE__))
// NOLINTEND(bugprone-macro-parentheses)

/// `ENSURE(step())` returns the error of a failed result from the enclosing function.
#define ENSURE(...) OFFSTAGE_ENSURE_WITH(return, __VA_ARGS__)
/// `TRY(auto value, step())` does the same, and otherwise takes the value. It is several statements.
#define TRY(declaration, ...) OFFSTAGE_TRY_WITH(return, declaration, __VA_ARGS__)
