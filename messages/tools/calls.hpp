#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "messages/model/action.hpp"
#include "messages/model/deadline.hpp"
#include "messages/model/evidence.hpp"
#include "messages/model/target.hpp"

/// The tools' arguments, already validated. Each struct is named after its tool.
namespace offstage::tool {

struct ListWindows {};

struct ListApps {
  std::string query;
};

struct OpenApp {
  std::string app;
  std::vector<std::string> files;
  SurfaceKind surface = SurfaceKind::private_;
};

struct OpenUrls {
  std::vector<std::string> urls;
};

struct Read {
  std::optional<WindowName> window;
  std::string find;
  std::optional<Ref> ref;
  bool all = false;
  int page = 1;
};

struct Screenshot {
  std::optional<WindowName> window;
  std::optional<Ref> ref;
  bool marks = false;
  bool screen = false;
};

/// Also the `scroll` tool.
struct Perform {
  std::optional<WindowName> window;
  Action action;
  Target at;
  Target to;
};

struct Wait {
  std::optional<WindowName> window;
  /// Empty: wait out the limit.
  std::string text;
  bool gone = false;
  Duration limit{};
};

struct Sequence {
  std::optional<WindowName> window;
  std::vector<std::variant<Perform, Wait>> steps;
};

struct Evidence {
  EvidenceKind kind = EvidenceKind::network;
  std::string find;
  int page = 1;
};

struct RunScript {
  std::optional<WindowName> window;
  /// Empty: list the calls that a script can make, as `find` and `page` say.
  std::string script;
  std::string intent;
  std::string find;
  int page = 1;
};

struct ScreenContext {};

using Call = std::variant<ListWindows, ListApps, OpenApp, OpenUrls, Read, Screenshot, Perform, Wait, Sequence,
                          Evidence, RunScript, ScreenContext>;

}  // namespace offstage::tool
