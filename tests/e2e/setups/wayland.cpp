#include "tests/e2e/setups/wayland.hpp"

#include "messages/text/text.hpp"

namespace offstage::test {
namespace {

using namespace std::chrono_literals;

constexpr int nobody = 65534;

}  // namespace

Wayland::Wayland(std::string_view compositor) {
  const posix::Path& folder = runtime_.path();
  const std::string announce = fmt::format("cd {} && env >draft && mv draft variables", folder.string());
  std::vector<std::string> command{"env", "-u",         "DISPLAY",
                                   "-u",  "XAUTHORITY", "XDG_RUNTIME_DIR=" + folder.string()};
  if (compositor == "mutter") {
    command.insert(command.end(), {"mutter", "--headless", "--wayland", "--sm-disable", "--virtual-monitor",
                                   "1280x900", "--", "sh", "-c", announce + " && exec sleep infinity"});
  } else {
    // Each window covers the others. XWayland admits only its own user unless it is told otherwise.
    must(posix::replace_file(
        folder / "config",
        fmt::format("xwayland force\nworkspace_layout tabbed\noutput * resolution 1280x900\n"
                    "exec xhost +si:localuser:root && {}\n",
                    announce)));
    if (::geteuid() == 0) {
      // Sway does not run as root.
      for (const posix::Path& path : {folder, folder / "config"})
        REQUIRE(::chown(path.c_str(), nobody, nobody) == 0);
      command.insert(command.end(),
                     {"setpriv", fmt::format("--reuid={}", nobody), fmt::format("--regid={}", nobody),
                      "--clear-groups", "--pdeathsig=keep"});
    }
    command.insert(command.end(), {"env", "-C", folder, "WLR_BACKENDS=headless", "WLR_RENDERER=pixman",
                                   "sway", "--config", "config"});
  }
  host.launch(command);
  REQUIRE(eventually([&] { return exists(folder / "variables"); }, 180s));

  variables = host.variables();
  const std::string announced = must(posix::read_file(folder / "variables"));
  for (const std::string_view line : split(announced, '\n')) {
    const std::string name{line.substr(0, line.find('='))};
    if (name == "DISPLAY" || name == "XAUTHORITY" || name == "SWAYSOCK" || name == "WAYLAND_DISPLAY")
      variables[name] = line.substr(name.size() + 1);
  }
  variables["WAYLAND_DISPLAY"] = folder / variables["WAYLAND_DISPLAY"];
  variables.insert(
      {{"XDG_SESSION_TYPE", "wayland"}, {"GDK_BACKEND", "wayland"}, {"QT_QPA_PLATFORM", "wayland"}});
}

std::string Wayland::run(std::vector<std::string> command) {
  for (const auto& [name, value] : variables)
    command.insert(command.begin(), fmt::format("{}={}", name, value));
  command.insert(command.begin(), "env");
  return host.run(std::move(command));
}

}  // namespace offstage::test
