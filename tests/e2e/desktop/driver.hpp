#pragma once

#include "platform/desktop/desktop.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/display.hpp"

namespace offstage::test {

using namespace std::chrono_literals;

inline Deadline soon() { return Deadline::after(60s); }

inline Action with_text(Verb verb, std::string text) { return {.verb = verb, .text = std::move(text)}; }
inline Action shortcut(std::string_view keys) {
  return {.verb = Verb::shortcut, .keys = must(parse_keys(keys))};
}

/// Drives a surface through its port, as the engine does, but with no gate.
class Driver {
 public:
  Driver(SurfaceKind kind, Variables variables);

  void attach();

  /// Starts an application, and makes its window the current one.
  WindowId open(const std::string& entry, std::vector<std::string> files = {});

  /// Makes the window whose title holds this text the current one, once there is one.
  Window use(std::string_view title);

  Tree read(const Query& query = {});

  /// The first such element anywhere in the window, once there is one. An empty name matches any.
  Element find(Role role, std::string_view name = {});
  Aim at(Role role, std::string_view name = {}) { return {find(role, name).key}; }

  Result<Subject> examine(const Action& action, const Aim& at = {});

  /// Gives the route that delivered it.
  Result<Route> perform(const Action& action, const Aim& at = {}, const Aim& to = {});
  Route click(Role role, std::string_view name) { return must(perform({}, at(role, name))); }

  SurfaceKind kind;
  Visit visit;
  std::shared_ptr<Settings> settings = std::make_shared<Settings>();
  std::unique_ptr<Surface> surface;
  Handles handles;
  WindowId window;
};

/// A line for each element, for the report of a failure.
std::string outline(const Tree& tree);

/// A file's content; empty if there is none.
inline std::string content_of(const posix::Path& path) { return posix::read_file(path).value_or(""); }

}  // namespace offstage::test
