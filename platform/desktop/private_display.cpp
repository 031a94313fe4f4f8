#include "platform/desktop/private_display.hpp"

#include <fcntl.h>
#include <sys/random.h>
#include <sys/syscall.h>

#include "embedded/openbox_settings.hpp"
#include "messages/policy/remote.hpp"
#include "messages/text/text.hpp"
#include "platform/atspi/registry.hpp"
#include "platform/posix/record_reader.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::desktop {
namespace {

using namespace std::chrono_literals;

// clang-format off
constexpr auto ways_to_the_person = std::to_array<const char*>({
    "AT_SPI_BUS_ADDRESS", "CLUTTER_BACKEND", "DBUS_SESSION_BUS_ADDRESS", "DBUS_STARTER_ADDRESS", "DISPLAY",
    "ECORE_EVAS_ENGINE", "ELECTRON_OZONE_PLATFORM_HINT", "ELM_ENGINE", "GDK_DPI_SCALE", "GDK_SCALE",
    "GNOME_TERMINAL_SCREEN", "GNOME_TERMINAL_SERVICE", "GTK_IM_MODULE", "GTK_MODULES",
    "HYPRLAND_INSTANCE_SIGNATURE", "I3SOCK", "MOZ_ENABLE_WAYLAND", "NOTIFY_SOCKET", "QT_IM_MODULE",
    "QT_SCALE_FACTOR", "QT_SCREEN_SCALE_FACTORS", "SDL_VIDEODRIVER", "SESSION_MANAGER", "SWAYSOCK",
    "VSCODE_IPC_HOOK_CLI", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "WINIT_UNIX_BACKEND", "XDG_ACTIVATION_TOKEN",
    "XDG_CURRENT_DESKTOP", "XMODIFIERS"});
// clang-format on

/// An authority file with one new cookie, which holds for any address and display number.
Result<> write_authority(const posix::Path& path) {
  using namespace std::string_literals;
  std::string cookie(16, '\0');
  if (::getentropy(cookie.data(), cookie.size()) != 0) return posix::fail_errno("make a cookie");
  return posix::replace_file(path, "\xff\xff\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10"s + cookie);
}

/// Two dconf services on one file undo each other's writes. With this profile, applications read the person's
/// settings, and write to a layer in the runtime folder.
Result<> write_settings_profile(const posix::Path& path, const Environment& persons) {
  const posix::Path chosen = persons.get("XDG_CONFIG_HOME");
  const posix::Path theirs =
      (chosen.is_absolute() ? chosen : posix::Path{persons.get("HOME")} / ".config") / "dconf/user";
  std::string profile = "service-db:shm/user\n";
  if (std::error_code unreadable; std::filesystem::exists(theirs, unreadable))
    profile += "file-db:" + theirs.string() + "\n";
  const std::string systems = posix::read_file("/etc/dconf/profile/user").value_or("");
  for (const std::string_view line : split(systems, '\n')) {
    if (line.starts_with("system-db:")) profile.append(line).append("\n");
  }
  return posix::replace_file(path, profile);
}

}  // namespace

Result<std::unique_ptr<PrivateDisplay>> PrivateDisplay::start(posix::Spawner& spawner,
                                                              const Environment& persons,
                                                              const Deadline& deadline) {
  // Sockets are made in it, and their paths must be short.
  TRY(auto made, posix::TempFolder::make("offstage-desktop-", "/tmp"));
  auto display = std::make_unique<PrivateDisplay>(std::move(made));
  const posix::Path& folder = display->folder();
  ENSURE(write_authority(folder / "authority"));
  ENSURE(posix::replace_file(folder / "openbox.xml", embedded::openbox_settings));
  ENSURE(write_settings_profile(folder / "dconf-profile", persons));
  Variables& own = display->own_;
  own = {{"XAUTHORITY", folder / "authority"},
         {"XDG_RUNTIME_DIR", folder},
         {"DCONF_PROFILE", folder / "dconf-profile"},
         {"XDG_SESSION_TYPE", "x11"},
         {"GDK_BACKEND", "x11"},
         {"QT_QPA_PLATFORM", "xcb"},
         // GTK 2 gives a tree only through these.
         {"GTK_MODULES", "gail:atk-bridge"},
         {"GTK_USE_PORTAL", "0"},
         {"GSK_RENDERER", "cairo"}};
  const auto variables = [&] { return display->environment_for(persons).variables; };

  // The X server opens no files for its clients, and needs /tmp.
  Variables servers = variables();
  if (servers.erase(confinement_variable) > 0 && ::syscall(SYS_landlock_create_ruleset, nullptr, 0, 1) < 2) {
    return fail(ErrorCode::unavailable,
                "this node cannot keep an application inside the session's folder. That needs Linux 5.19 or "
                "newer, with Landlock switched on.");
  }
  TRY(const std::string number,
      display->start_announcing(
          spawner,
          {{"Xvfb", "-displayfd", "3", "-auth", folder / "authority", "-screen", "0", "1920x1080x24", "-dpi",
            "96", "-nolisten", "tcp", "-noreset", "-extension", "GLX"},
           servers},
          deadline));
  own["DISPLAY"] = ":" + number;
  own["OFFSTAGE_HIDDEN_DISPLAY"] = own["DISPLAY"];
  TRY(auto manager,
      Guarded::start(spawner,
                     {{"openbox", "--sm-disable", "--config-file", folder / "openbox.xml"}, variables()}));
  display->programs_.push_back(std::move(manager));

  // The accessibility service saves its switch in the person's settings, unless it has none.
  posix::Command bus{{"dbus-daemon", "--session", "--nofork", "--print-address=3",
                      "--address=unix:path=" + (folder / "bus").string()},
                     variables()};
  bus.variables["GSETTINGS_BACKEND"] = "memory";
  TRY(const std::string session_bus, display->start_announcing(spawner, bus, deadline));
  own["DBUS_SESSION_BUS_ADDRESS"] = session_bus;
  TRY(own["AT_SPI_BUS_ADDRESS"], atspi::find_address(session_bus, deadline));
  ENSURE(atspi::switch_on(session_bus, deadline));

  TRY(display->x_, x11::Connection::open(own, deadline));
  ENSURE(display->await_window_manager(deadline));
  return display;
}

PrivateDisplay::~PrivateDisplay() {
  for (const auto& program : programs_) program->dismiss();
}

std::function<bool()> PrivateDisplay::breakage_test() const {
  const auto exits = std::make_shared<std::vector<posix::Fd>>();
  for (const auto& program : programs_) exits->emplace_back(::fcntl(program->exit_fd(), F_DUPFD_CLOEXEC, 0));
  return [exits] {
    return std::ranges::any_of(
        *exits, [](const posix::Fd& exit) { return posix::wait_readable(exit.get(), {}).value_or(false); });
  };
}

Environment PrivateDisplay::environment_for(Environment persons) const {
  for (const char* name : ways_to_the_person) persons.variables.erase(name);
  for (const auto& [name, value] : own_) persons.variables[name] = value;
  return persons;
}

/// Starts a program that writes a line to descriptor 3 once it is ready, and gives that line.
Result<std::string> PrivateDisplay::start_announcing(posix::Spawner& spawner, posix::Command command,
                                                     const Deadline& deadline) {
  TRY(posix::Pipe pipe, posix::make_pipe());
  command.descriptors[3] = pipe.write.get();
  // The folder goes with the X server, which is started first. Windows outlive the other parts.
  TRY(auto program, Guarded::start(spawner, command, programs_.empty() ? folder() : posix::Path{}));
  programs_.push_back(std::move(program));
  pipe.write = {};
  const auto line = posix::RecordReader{pipe.read.get()}.next(deadline);
  ENSURE(deadline.not_stopped());
  if (line && *line) return **line;
  const auto status = programs_.back()->wait(deadline.within(1s));
  return fail(ErrorCode::unavailable, "the private desktop could not start: {} {}", command.arguments.front(),
              status ? to_string(*status) : "did not become ready in time");
}

/// Openbox loses a window that is mapped while it starts. It sets the work area last.
Result<> PrivateDisplay::await_window_manager(const Deadline& deadline) {
  while (!deadline.passed()) {
    TRY(const auto area, x11::Property(*x_, x_->root(), "_NET_WORKAREA").numbers(deadline));
    if (!area.empty()) return {};
    ENSURE(posix::pause(2ms, deadline));
  }
  return fail(ErrorCode::unavailable,
              "the private desktop could not start: openbox did not become ready in time");
}

}  // namespace offstage::desktop
