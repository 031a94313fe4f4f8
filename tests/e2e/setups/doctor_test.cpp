#include "platform/posix/environment.hpp"
#include "tests/e2e/setups/form.hpp"
#include "tests/support/paths.hpp"

namespace offstage::test {
namespace {

/// Each check's findings as text, from a doctor that runs with these changes to its environment.
std::map<std::string, std::string> findings(Offstage& offstage, std::vector<std::string> changes,
                                            int status) {
  changes.insert(changes.begin(), "env");
  changes.insert(changes.end(), {binary_dir() / "offstage", "doctor", "--json"});
  const Output output = offstage.start_program(std::move(changes)).finish();
  CAPTURE(output.out);
  CHECK(output.status == status);
  const Json report = output.json();
  std::map<std::string, std::string> all;
  for (const Json& one : report["checks"]) {
    all[one["check"]] +=
        fmt::format("{}: {} => {}\n", one.value("state", ""), one.value("detail", ""), one.value("fix", ""));
  }
  return all;
}

void install_script(const Offstage& offstage, const std::string& name, const std::string& text) {
  permissions(offstage.write(name, "#!/bin/sh\n" + text), std::filesystem::perms::owner_all);
}

}  // namespace

TEST_CASE("the doctor names the cause and the fix of each fault in the set-up") {
  const Display display;
  Offstage offstage{all_allowed, display.variables()};
  auto found = findings(offstage, {}, 0);
  for (const char* check : {"daemon", "folders", "browser", "private desktop", "text recognition",
                            "your desktop", "its accessibility"})
    CHECK_THAT(found[check], StartsWith("ok"));

  install_script(offstage, "bare/chromium-browser", "exec /snap/bin/chromium \"$@\"\n");
  offstage.must_run({"config", "set", "model.name", "any"});
  offstage.must_run({"config", "set", "model.key_env", "ITS_KEY"});
  found = findings(
      offstage, {"PATH=" + (offstage.home() / "bare").string(), "XAUTHORITY=/dev/null", "NO_AT_BRIDGE=1"}, 1);
  CHECK_THAT(found["browser"], Contains("is a snap") && Contains("=> install a browser that is not one"));
  CHECK_THAT(found["private desktop"], Contains("Xvfb is not installed => sudo apt install xvfb") &&
                                           Contains("install openbox") && Contains("install dbus"));
  CHECK_THAT(found["text recognition"], Contains("=> sudo apt install tesseract-ocr"));
  CHECK_THAT(found["your desktop"], StartsWith("broken") && Contains("check XAUTHORITY"));
  CHECK_THAT(found["its accessibility"], StartsWith("broken: NO_AT_BRIDGE=1"));
  CHECK_THAT(found["model"], StartsWith("broken") && Contains("ITS_KEY is not set"));

  // A user namespace with no users in it can make no other, so this is the real browser, really refused.
  install_script(offstage, "odd/chromium-headless-shell",
                 "exec unshare --user /usr/bin/chromium-headless-shell --headless --disable-setuid-sandbox "
                 "--remote-debugging-pipe\n");
  install_script(offstage, "odd/Xvfb", "exit 3\n");
  found = findings(offstage,
                   {fmt::format("PATH={}/odd:/usr/bin", offstage.home().string()),
                    "DBUS_SESSION_BUS_ADDRESS=unix:path=" + (offstage.home() / "none").string(),
                    "TESSDATA_PREFIX=" + offstage.home().string()},
                   1);
  CHECK_THAT(found["browser"], Contains("refuses it a sandbox") && Contains("=> install chromium-sandbox"));
  CHECK_THAT(found["private desktop"], StartsWith("broken") && Contains("Xvfb exited with status 3"));
  CHECK_THAT(found["text recognition"], Contains("tesseract-ocr-eng"));
  CHECK_THAT(found["its accessibility"], StartsWith("broken: cannot connect to the bus"));

  offstage.write("file/state", "");
  found = findings(offstage, {"OFFSTAGE_HOME=" + (offstage.home() / "file").string(), "PATH=/nowhere"}, 1);
  CHECK_THAT(found["folders"],
             Contains("not a folder that belongs to this user") && Contains("set OFFSTAGE_HOME"));
  CHECK_THAT(found["daemon"], StartsWith("broken: the daemon did not start"));
  CHECK_THAT(found["browser"], StartsWith("broken"));
}

}  // namespace offstage::test
