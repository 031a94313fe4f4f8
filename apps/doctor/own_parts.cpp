#include "apps/client/link.hpp"
#include "apps/doctor/checks.hpp"
#include "messages/text/text.hpp"
#include "platform/posix/environment.hpp"

namespace offstage::doctor {
namespace {

using enum Finding::State;

constexpr std::uintmax_t megabyte = std::uintmax_t{1} << 20;
constexpr std::uintmax_t least_room = 50 * megabyte;

bool is_installed(std::string_view name) {
  return posix::find_program(posix::sibling_program(name).native(), {}).has_value();
}

Finding check_programs() {
  for (const std::string_view name : {"offstage-daemon", "offstage-guardian"}) {
    if (!is_installed(name)) {
      return {"programs", broken, quote(posix::sibling_program(name).native()) + " is missing",
              "build again, and keep all of Offstage's programs in one folder"};
    }
  }
  if (is_installed("offstage-bar")) return {"programs", ok, escape(posix::sibling_program("").native())};
  return {"programs", off, "offstage-bar is not installed, so there is no bar or preview",
          "install the offstage-bar package; or, in a clone, install qt6-base-dev and build again"};
}

Finding check_folders(const posix::Places& places) {
  for (const posix::Path& folder : {places.runtime, places.state}) {
    const auto trial =
        posix::make_private_folder(folder).and_then([&] { return posix::TempFolder::make("trial", folder); });
    if (!trial) {
      return {"folders", broken, trial.error().message,
              "make it yours and writable, or set OFFSTAGE_HOME to a folder that is"};
    }
  }
  std::error_code unknown;
  const std::uintmax_t room = std::filesystem::space(places.state, unknown).available;
  const std::string detail = fmt::format("{} has {} MB free", escape(places.state.native()), room / megabyte);
  if (room >= least_room) return {"folders", ok, detail};
  return {"folders", broken, detail, "free some space: an action that cannot be journalled is not sent"};
}

Finding check_daemon(const Environment& environment) {
  const auto status = client::Link::open(environment).and_then([](client::Link link) {
    return link.request({{"op", "status"}});
  });
  if (!status)
    return {"daemon", broken, status.error().message, "offstage serve   # shows why it does not start"};
  const int pid = status->value("pid", 0);
  if (!status->value("outdated", false)) return {"daemon", ok, fmt::format("running as process {}", pid)};
  return {"daemon", broken, fmt::format("process {} is from before Offstage was upgraded or rebuilt", pid),
          "offstage shutdown   # once its sessions are done; the next command starts the new one"};
}

}  // namespace

Findings check_own_parts(const Patient& patient) {
  return {check_programs(), check_folders(patient.backend.places), check_daemon(patient.environment)};
}

}  // namespace offstage::doctor
