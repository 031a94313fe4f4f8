#include <list>
#include <set>

#include "messages/image/pixels.hpp"
#include "platform/image/codec.hpp"
#include "tests/e2e/engine/editor.hpp"
#include "tests/support/paths.hpp"

namespace offstage::test {

TEST_CASE("the exit status tells success, failure and wrong usage apart") {
  Offstage offstage;
  CHECK(offstage.run({"call", "list_windows"}).status == 0);
  CHECK(offstage.run({"call", "read_screen_ax"}).status == 1);
  CHECK(offstage.run({"call", "wait", "{oops", "--json"}).json()["code"] == "bad_request");
  CHECK(offstage.run({"log", "nobody"}).status == 1);
  for (const std::vector<std::string>& wrong :
       {std::vector<std::string>{}, {"fly"}, {"stop"}, {"stop", "a", "--all"}, {"call"}}) {
    CHECK(offstage.run(wrong).status == 2);
  }
  CHECK_THAT(offstage.must_run({"call", "--help"}), Contains("perform_sequence windowID? steps"));
}

TEST_CASE("ten clients that find a stale socket start one daemon between them") {
  Offstage offstage;
  offstage.kill_daemon();
  std::list<Running> clients;
  for (int count = 0; count < 10; ++count) clients.push_back(offstage.start({"status", "--json"}));
  std::set<int> daemons;
  for (Running& client : clients) daemons.insert(client.finish().json()["pid"].get<int>());
  CHECK(daemons.size() == 1);
  const auto socket = posix::Path{offstage.variables().at("OFFSTAGE_HOME")} / "run/socket";
  CHECK(std::filesystem::status(socket).permissions() == std::filesystem::perms{0600});
}

TEST_CASE("broken settings refuse tools and name the line, until config mends them") {
  Offstage offstage;
  const std::string file = offstage.run({"config", "path", "--json"}).json()["path"];
  must(posix::replace_file(file, "# mine\n[policy]\npreset = \"wild\"\n"));
  CHECK_THAT(offstage.run({"call", "list_apps"}).out, Contains("line 3"));
  CHECK(offstage.run({"status"}).status == 0);
  CHECK(offstage.run({"doctor"}).status == 1);

  offstage.must_run({"config", "set", "policy.preset", "trusted"});
  CHECK(offstage.must_run({"config", "get", "policy.preset"}) == "trusted\n");
  CHECK_THAT(offstage.must_run({"call", "list_apps", R"({"query":"mousepad"})"}),
             Contains("org.xfce.mousepad"));
  CHECK_THAT(offstage.must_run({"doctor"}), Contains("offstage config set permissions.accessibility true"));
}

TEST_CASE("a screenshot is saved at the size that the boxes of the nodes refer to") {
  Offstage offstage;
  open_editor(offstage);
  const Json nodes = offstage.must_call("read_screen_ax")["nodes"];
  const Json field = *std::ranges::find_if(nodes, [](const Json& node) { return node["role"] == "textbox"; });
  const auto saved = [&](const Json& arguments) {
    offstage.must_run({"call", "screenshot", arguments.dump(), "--out", "shot.png"});
    return must(
        image::convert({.format = ImageFormat::png, .bytes = offstage.read("shot.png")}, ImageFormat::bgrx));
  };
  const Image whole = saved(Json::object());
  const Rect box{field["box"][0], field["box"][1], field["box"][2], field["box"][3]};
  CHECK(box.intersection(bounds_of(whole)) == box);
  CHECK(bounds_of(saved({{"ref", field["ref"]}})) == Rect{0, 0, box.width, box.height});
  const Image marked = saved({{"marks", true}});
  CHECK(came_to_differ(whole, marked, marked, box));
}

TEST_CASE("following a log gives the feed so far and the rest, and ends with the session") {
  Offstage offstage;
  offstage.must_call("list_windows");
  auto follower = offstage.start({"log", "cli", "--follow", "--json"});
  REQUIRE(eventually([&] { return follower.so_far().json_lines().size() == 2; }));
  offstage.must_call("list_apps");
  offstage.must_run({"stop", "--all"});
  std::vector<std::string> kinds;
  for (const Json& entry : follower.finish().json_lines()) kinds.push_back(entry["kind"]);
  CHECK(kinds == std::vector<std::string>{"start", "observation", "observation", "end"});
}

TEST_CASE("the client loads no heavy library") {
  Offstage offstage;
  const std::string libraries = offstage.start_program({"ldd", binary_dir() / "offstage"}).finish().out;
  CHECK_THAT(libraries, Contains("libc.so"));
  for (const char* heavy : {"caf", "icu", "curl", "xcb", "ssl", "crypto", "re2", "Qt"})
    CHECK_THAT(libraries, !Contains(std::string{"lib"} + heavy));
}

}  // namespace offstage::test
