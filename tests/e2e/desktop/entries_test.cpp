#include "platform/desktop/entries.hpp"

#include "tests/e2e/desktop/driver.hpp"

namespace offstage::test {

TEST_CASE("the installed applications are those that a menu would show, the user's own entries first") {
  const auto folder = must(posix::TempFolder::make("offstage-entries"));
  const auto add = [&folder](const std::string& path, const std::string& lines) {
    must(posix::make_private_folder((folder.path() / path).parent_path()));
    must(posix::replace_file(folder.path() / path, "[Desktop Entry]\nType=Application\n" + lines));
  };
  add("system/applications/tools/edit.desktop", "Name=Theirs\nExec=cat\n");
  add(".local/share/applications/tools-edit.desktop",
      "Name=Mine\nExec=env A=1 sh /opt/edit.sh %F\nCategories=Utility;Office;\n");
  add("system/applications/removed.desktop", "Name=Removed\nExec=cat\n");
  add(".local/share/applications/removed.desktop", "Name=Removed\nExec=cat\nHidden=true\n");
  add("system/applications/helper.desktop", "Name=Helper\nExec=cat\nNoDisplay=true\n");
  add("system/applications/missing.desktop", "Name=Missing\nExec=no-such-program\n");
  add("system/applications/broken.desktop", "Name=Broken\nExec=\"cat\n");
  const auto apps =
      desktop::installed_apps({{{"HOME", folder.path()}, {"XDG_DATA_DIRS", folder.path() / "system"}}});
  CHECK(apps == std::vector<App>{{"Mine", "tools-edit", "edit.sh", {"Utility", "Office"}}});
}

TEST_CASE("files reach an application as whole arguments, and only if it takes that many") {
  using Words = std::vector<std::string>;
  const auto command = [](Words words, const Words& files) {
    return desktop::command_for({.command = std::move(words)}, files);
  };
  CHECK(must(command({"edit", "%i", "100%%", "%U"}, {"/a b; c", "/%f"})) ==
        Words{"edit", "100%", "/a b; c", "/%f"});
  CHECK(command({"edit", "%f"}, {"/a", "/b"}).error().code == ErrorCode::bad_request);
  CHECK(command({"edit"}, {"/a"}).error().code == ErrorCode::bad_request);
}

}  // namespace offstage::test
