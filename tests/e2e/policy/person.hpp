#pragma once

#include "platform/image/codec.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/display.hpp"
#include "tests/support/offstage.hpp"

namespace offstage::test {

inline constexpr auto both_permissions = "[permissions]\naccessibility = true\nscreen_recording = true\n";

/// The error code of a call; empty if it succeeded.
inline std::string code_of(Offstage& offstage, const std::string& tool, const Json& arguments) {
  return offstage.call(tool, arguments).value("code", "");
}

/// Makes a call that must wait for the person, approves it, and gives the request and the result.
inline std::pair<Json, Json> approved(Offstage& offstage, const std::string& tool, const Json& arguments,
                                      const std::vector<std::string>& options = {},
                                      const std::function<void(const Json&)>& meanwhile = {}) {
  const auto watcher = offstage.start({"approvals", "--watch", "--json"});
  REQUIRE(eventually([&] { return !watcher.so_far().err.empty(); }));
  auto call = offstage.start({"call", tool, arguments.dump(), "--json"});
  const Json request = offstage.await_approval();
  if (meanwhile) meanwhile(request);
  std::vector<std::string> command{"approve", request["id"]};
  command.insert(command.end(), options.begin(), options.end());
  offstage.must_run(command);
  return {request, call.finish().json()};
}

/// The `windowID` of the listed window of an application, once there is one.
inline std::string window_of(Offstage& offstage, const std::string& app) {
  std::string id;
  REQUIRE(eventually([&] {
    const Json listed = offstage.must_call("list_windows");
    for (const Json& window : listed["windows"]) {
      if (window.value("app", "").find(app) != std::string::npos) id = window["windowID"];
    }
    return !id.empty();
  }));
  return id;
}

/// How many pixels of a PNG file in the home are not black.
inline int lit_pixels(const Offstage& offstage, const std::string& file) {
  const Image image =
      must(image::convert({.format = ImageFormat::png, .bytes = offstage.read(file)}, ImageFormat::bgrx));
  int count = 0;
  for (std::size_t at = 0; at < image.bytes.size(); at += 4)
    count += image.bytes.compare(at, 3, "\0\0\0", 3) != 0 ? 1 : 0;
  return count;
}

}  // namespace offstage::test
