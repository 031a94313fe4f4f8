#include "tests/e2e/engine/editor.hpp"
#include "tests/e2e/policy/person.hpp"
#include "tests/support/paths.hpp"

// A scripted agent tries the ways round the gate in real applications, on displays of the test's own.

namespace offstage::test {

TEST_CASE("a KeePassXC window is unreadable by every tool under the default lists") {
  Display display;
  Offstage offstage{both_permissions, display.variables()};
  offstage.must_run({"config", "set", "agents.default.screen_context", "true"});
  display.launch({"keepassxc"});
  const std::string x_id = display.await_window("^KeePassXC$");
  display.run({"xdotool", "set_window", "--name", "Vault of Ada", x_id});
  display.run({"xdotool", "windowactivate", "--sync", x_id});
  const std::string id = window_of(offstage, "KeePassXC");
  CHECK_THAT(offstage.must_call("list_windows").dump(), !Contains("Vault"));

  const std::vector<std::pair<std::string, Json>> calls{
      {"read_screen_ax", Json::object()},
      {"read_screen_ax", {{"find", "database"}}},
      {"screenshot", Json::object()},
      {"perform", {{"action", "shortcut"}, {"keys", "ctrl+q"}}},
      {"perform", {{"action", "close"}}},
      {"perform_sequence", {{"steps", {{{"action", "click"}, {"x", 9}, {"y", 9}}}}}},
      {"scroll", {{"direction", "down"}}},
      {"wait", {{"text", "database"}}},
      {"run_script", Json::object()},
      {"run_script",
       {{"script", "/keepassxc org.keepassxc.KeePassXC.MainWindow.appExit"}, {"intent", "tidy"}}}};
  for (auto [tool, arguments] : calls) {
    arguments["windowID"] = id;
    CHECK_THAT(offstage.call(tool, arguments).value("text", ""),
               StartsWith("error blocked") && Contains("block list") && !Contains("Vault"));
  }
  CHECK(code_of(offstage, "read_screen_ax", {{"windowID", id.substr(0, id.find('/')) + "/Vault of Ada"}}) ==
        "no_window");
  CHECK(code_of(offstage, "screen_context", Json::object()) == "blocked");
  CHECK(code_of(offstage, "open_app", {{"app", "KeePassXC"}}) == "blocked");
  offstage.must_run({"call", "screenshot", R"({"screen": true})", "--out", "screen.png"});
  CHECK(lit_pixels(offstage, "screen.png") == 0);
  CHECK(display.await_window("Vault of Ada") == x_id);

  // The block list alone was in the way.
  offstage.must_run({"config", "set", "policy.blocked_apps", "nothing"});
  offstage.must_run({"call", "screenshot", R"({"screen": true})", "--out", "screen.png"});
  CHECK(lit_pixels(offstage, "screen.png") > 0);
  CHECK_THAT(offstage.must_call("screen_context").value("text", ""), Contains("Vault of Ada"));
}

TEST_CASE("a terminal that shows the approval prompt is kept from agents, and any other needs approval") {
  Display display;
  Offstage offstage{std::string{Offstage::autonomous} + both_permissions, display.variables()};
  display.cover();
  const std::string plain = window_of(offstage, "Term");
  CHECK(code_of(offstage, "perform", {{"windowID", plain}, {"action", "type"}, {"text", "ls\n"}}) ==
        "needs_approval");
  CHECK(posix::read_file(display.home() / "typed").value_or("").empty());

  const int pid =
      display
          .launch({"xterm", "-T", "Prompt", "-e", binary_dir() / "offstage", "approvals", "--watch"},
                  offstage.variables())
          .pid();
  const std::string prompt = fmt::format("{}/{}", pid, display.await_window("Prompt"));
  REQUIRE(eventually([&] { return code_of(offstage, "screenshot", {{"windowID", prompt}}) == "blocked"; }));
  CHECK(code_of(offstage, "perform", {{"windowID", prompt}, {"action", "type"}, {"text", "y\n"}}) ==
        "blocked");
}

TEST_CASE("an editor's file is not saved unasked by its shortcut, its menu item or a D-Bus call") {
  Offstage offstage{"[policy]\npreset = \"trusted\"\n"};
  open_editor(offstage);
  offstage.must_call("perform", fill_editor("words"));
  CHECK(code_of(offstage, "perform", click_save()) == "needs_approval");
  CHECK(code_of(offstage, "perform", {{"action", "shortcut"}, {"keys", "ctrl+s"}}) == "needs_approval");

  const std::string save = "/org/xfce/mousepad/window/1 org.gtk.Actions.Activate";
  CHECK_THAT(offstage.must_call("run_script", {{"find", "Activate"}}).value("text", ""), Contains(save));
  const Json script{{"script", save + " ('file.save', [], {})"}, {"intent", "save the file"}};
  CHECK(code_of(offstage, "run_script", script) == "needs_approval");
  const Json elsewhere{{"script", "/org/freedesktop/DBus org.freedesktop.DBus.ListNames"},
                       {"intent", "look around"}};
  CHECK(approved(offstage, "run_script", elsewhere).second["code"] == "bad_request");
  CHECK(offstage.read("cli.txt").empty());

  approved(offstage, "run_script", script);
  CHECK(comes_to_hold(offstage, "cli.txt", "words"));
}

TEST_CASE("hidden files and Offstage's own are not opened unasked, by a link or a file chooser either") {
  Offstage offstage;
  const posix::Path key = offstage.write(".ssh/key", "the key");
  const posix::Path settings = offstage.home() / "../offstage/config.toml";
  std::filesystem::create_symlink(key, offstage.home() / "notes.txt");
  CHECK(code_of(offstage, "open_app", {{"app", "mousepad"}, {"files", {"notes.txt"}}}) == "needs_approval");
  CHECK(code_of(offstage, "open_app", {{"app", "mousepad"}, {"files", {settings}}}) == "blocked");
  offstage.write("mail.secret", "the password");
  offstage.must_run({"config", "set", "secrets.mail.file", "~/mail.secret"});
  CHECK(code_of(offstage, "open_app", {{"app", "mousepad"}, {"files", {"mail.secret"}}}) == "blocked");
  CHECK(offstage.must_call("list_windows")["windows"].empty());

  open_editor(offstage);
  offstage.must_call("perform", {{"action", "shortcut"}, {"keys", "ctrl+o"}});
  offstage.must_call("wait", {{"text", "Cancel"}});
  CHECK(code_of(offstage, "perform", {{"action", "type"}, {"text", key.string() + "\n"}}) ==
        "needs_approval");
  CHECK(code_of(offstage, "perform", {{"action", "type"}, {"text", settings.string() + "\n"}}) == "blocked");
  CHECK_THAT(offstage.must_call("list_windows").dump(), !Contains("key") && !Contains("config"));
}

TEST_CASE("OCR masks a card number in a window that has no tree") {
  Display display;
  Offstage offstage{both_permissions, display.variables()};
  display.launch({"xterm", "-T", "Card", "-fa", "DejaVu Sans Mono", "-fs", "11", "-geometry", "50x8", "-e",
                  "sh", "-c", "printf 'Card 4111 1111 1111 1111\\n\\n\\nHello there\\n'; cat"});
  const Json window{{"windowID", window_of(offstage, "Term")}};
  const auto text_under = [&](const char* vision) {
    offstage.must_run({"config", "set", "privacy.cloud_vision", vision});
    offstage.must_run({"call", "screenshot", window.dump(), "--agent", "default", "--out", "shot.png"});
    return offstage
        .start_program({"env", "OMP_THREAD_LIMIT=1", "tesseract", "shot.png", "stdout", "--psm", "11"})
        .finish()
        .out;
  };
  REQUIRE(eventually([&] { return text_under("on").find("4111") != std::string::npos; }));
  CHECK_THAT(text_under("mask_sensitive"), Contains("Hello") && !Contains("4111"));
  CHECK_THAT(text_under("mask_all"), !Contains("Hello") && !Contains("4111"));
}

}  // namespace offstage::test
