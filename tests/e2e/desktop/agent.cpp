#include "tests/e2e/desktop/agent.hpp"

#include "tests/support/paths.hpp"

namespace offstage::test {
namespace {

std::string settings_for(DesktopMode mode) {
  return fmt::format(
      "{}[permissions]\naccessibility = true\nscreen_recording = true\n[desktop]\nmode = \"{}\"\n",
      Offstage::autonomous, name_of(mode));
}

constexpr const char* approve_everything = R"script(
  "$0" approvals --watch --json | sed -un 's/.*"id":"\([^"]*\)".*/\1/p' | xargs -n1 "$0" approve)script";

}  // namespace

Agent::Agent(Display& display, const ProbeKind& kind, DesktopMode mode)
    : offstage{settings_for(mode), display.variables()}, kind_{kind} {
  approver_.emplace(offstage.start_program({"sh", "-c", approve_everything, binary_dir() / "offstage"}));
  REQUIRE(eventually([this] {
    const Json listed = offstage.must_call("list_windows");
    for (const Json& one : listed["windows"]) {
      if (one["title"].get<std::string>().starts_with("Probe")) window = one["windowID"];
    }
    return !window.empty();
  }));
}

Json Agent::target(const std::string& part) const {
  if (part.empty()) return Json::object();
  const Where& where = kind_.parts.at(part);
  if (where.point) return {{"x", where.point->x}, {"y", where.point->y}};
  return {{"role", name_of(*where.role)}, {"name", where.name}};
}

Json Agent::call(const std::string& tool, Json arguments, const std::string& part) {
  arguments.update(target(part));
  arguments["windowID"] = window;
  return offstage.call(tool, arguments);
}

void Agent::await(const std::string& part) {
  if (part.empty()) return;
  const Where& where = kind_.parts.at(part);
  if (!where.role) return;
  Json read;
  const bool found = eventually([&] {
    read = call("read_screen_ax", {{"find", where.name}});
    return !read.value("nodes", Json::array()).empty();
  });
  CAPTURE(where.name, read["text"]);
  REQUIRE(found);
}

}  // namespace offstage::test
