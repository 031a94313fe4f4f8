#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "messages/model/element.hpp"

namespace offstage {

/// A session's short name for one element, written `e12`.
struct Ref {
  std::uint64_t number = 0;

  auto operator<=>(const Ref&) const = default;
};

inline std::string to_string(Ref ref) { return "e" + std::to_string(ref.number); }

/// A window as a caller names it: `pid/number` or `pid/title`.
struct WindowName {
  /// 0 for any, written `*`.
  int pid = 0;
  std::string number_or_title;
};

/// An element or a position as a caller names it.
struct Target {
  std::optional<Ref> ref;
  std::optional<std::string> name;
  std::optional<Role> role;
  /// The name of, or a text in, something around the element.
  std::string within;
  std::optional<Point> point;
  /// Which of several matches, from 1.
  std::optional<int> nth;

  bool by_name() const { return name || role; }
  bool given() const { return ref || by_name() || point; }
};

}  // namespace offstage
