#include <algorithm>

#include "apps/cli/commands.hpp"
#include "apps/cli/output.hpp"
#include "apps/client/link.hpp"
#include "messages/text/text.hpp"
#include "platform/posix/browsers.hpp"
#include "platform/posix/environment.hpp"
#include "platform/posix/places.hpp"
#include "platform/store/settings_file.hpp"

namespace offstage::cli {
namespace {

struct Finding {
  enum class State : std::uint8_t {
    ok,
    /// Something is not available, which may be what the person wants.
    off,
    broken,
  };

  std::string check;
  State state = State::ok;
  std::string detail;
  std::string fix;
};

using enum Finding::State;

Finding check_daemon(const Environment& environment) {
  const auto status = client::Link::open(environment).and_then([](client::Link link) {
    return link.request({{"op", "status"}});
  });
  if (status) return {"daemon", ok, fmt::format("running as process {}", status->value("pid", 0))};
  return {"daemon", broken, status.error().message, "offstage serve   # shows why it does not start"};
}

/// Passes if any of `programs` is installed.
Finding check_program(const Environment& environment, std::string check,
                      std::initializer_list<std::string_view> programs, std::string_view package) {
  for (const std::string_view program : programs) {
    if (const auto path = posix::find_program(program, environment.variables))
      return {std::move(check), ok, escape(path->string())};
  }
  return {std::move(check), broken, "not installed", fmt::format("sudo apt install {}", package)};
}

Finding check_browser(const Environment& environment, std::string_view chosen) {
  if (const auto path = posix::find_browser(chosen, posix::Showing::headless, environment.variables))
    return {"browser", ok, escape(path->string())};
  if (chosen.empty()) return {"browser", broken, "not installed", "sudo apt install chromium-headless-shell"};
  return {"browser", broken, quote(chosen) + " is not a program",
          "offstage config set browser.executable PATH"};
}

Finding check_permission(std::string_view key, bool granted, std::string_view allows) {
  const std::string check = fmt::format("permissions.{}", key);
  if (granted) return {check, ok, fmt::format("agents may {}", allows)};
  return {check, off, fmt::format("agents may not {}", allows),
          fmt::format("offstage config set {} true", check)};
}

std::vector<Finding> examine(const Environment& environment) {
  const posix::Path file = posix::Places::of(environment).config_file;
  const auto settings = store::settings_from(file)();
  const std::string display = environment.get("DISPLAY");
  std::vector<Finding> findings{
      settings ? Finding{"settings", ok, escape(file.string())}
               : Finding{"settings", broken, settings.error().message,
                         "edit that line, or use offstage config set"},
      check_daemon(environment),
      check_browser(environment, settings ? (*settings)->browser.executable : ""),
      check_program(environment, "private display", {"Xvfb"}, "xvfb"),
      check_program(environment, "window manager", {"openbox"}, "openbox"),
      check_program(environment, "session bus", {"dbus-daemon"}, "dbus"),
      check_program(environment, "accessibility bus",
                    {"/usr/libexec/at-spi2-registryd", "/usr/lib/at-spi2-registryd",
                     "/usr/lib/at-spi2-core/at-spi2-registryd"},
                    "at-spi2-core"),
      display.empty()
          ? Finding{"your desktop", off, "DISPLAY is not set, so only private desktops and the browser work",
                    "run offstage from a terminal on that desktop"}
          : Finding{"your desktop", ok, "DISPLAY is " + escape(display)},
  };
  if (settings) {
    const auto [accessibility, screen_recording] = (*settings)->permissions;
    findings.push_back(check_permission("accessibility", accessibility, "read and operate your own windows"));
    findings.push_back(
        check_permission("screen_recording", screen_recording, "see the pixels of your own windows"));
    const CloudVision vision = (*settings)->privacy.cloud_vision;
    if (vision == CloudVision::mask_all || vision == CloudVision::mask_sensitive)
      findings.push_back(check_program(environment, "masking", {"tesseract"}, "tesseract-ocr"));
  }
  return findings;
}

}  // namespace

Result<Exit> doctor(const Options& options) {
  const std::vector<Finding> findings = examine(options.environment);
  Json checks = Json::array();
  for (const auto& [check, state, detail, fix] : findings) {
    checks.push_back({{"check", check}, {"state", name_of(state)}, {"detail", detail}, {"fix", fix}});
    if (options.json) continue;
    print(fmt::format("{:<7}{:<30}{}", name_of(state), check, detail));
    if (!fix.empty()) print(fmt::format("{:<37}{}: {}", "", state == off ? "to change that" : "fix", fix));
  }
  if (options.json) print_json({{"checks", checks}});
  return std::ranges::find(findings, broken, &Finding::state) == findings.end() ? Exit::success
                                                                                : Exit::failure;
}

}  // namespace offstage::cli
