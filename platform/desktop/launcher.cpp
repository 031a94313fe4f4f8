#include "platform/desktop/launcher.hpp"

#include <unistd.h>

#include "platform/posix/environment.hpp"

namespace offstage::desktop {
namespace {

/// Chromium's resources lie beside an Electron program, or one folder above the script that starts it.
bool is_electron(const std::string& name, const Variables& variables) {
  std::error_code missing;
  const posix::Path folder =
      std::filesystem::canonical(posix::find_program(name, variables).value_or(""), missing).parent_path();
  return !missing &&
         (exists(folder / "resources.pak", missing) || exists(folder / "../resources.pak", missing));
}

/// AutoCorrect would alter what is entered, as from `i` to `I`.
Result<> seed_office_profile(const posix::Path& folder) {
  const posix::Path file = folder / "user/registrymodifications.xcu";
  if (std::error_code error; exists(file, error)) return {};
  std::string items;
  for (const char* name :
       {"AddNonBreakingSpace", "CapitalAtStartSentence", "ChangeDash", "ChangeOrdinalNumber",
        "ChangeUnderlineWeight", "CorrectAccidentalCapsLock", "RemoveDoubleSpaces", "ReplaceDoubleQuote",
        "ReplaceSingleQuote", "SetInetAttribute", "TwoCapitalsAtStart", "UseReplacementTable"}) {
    items += fmt::format(R"(<item oor:path="/org.openoffice.Office.Common/AutoCorrect">)"
                         R"(<prop oor:name="{}" oor:op="fuse"><value>false</value></prop></item>)",
                         name);
  }
  ENSURE(posix::make_private_folder(file.parent_path()));
  return posix::replace_file(
      file, R"(<oor:items xmlns:oor="http://openoffice.org/2001/registry">)" + items + "</oor:items>");
}

/// Without a profile of its own, such an application would hand the launch to the person's running copy.
std::vector<std::string> profile_options(const Entry& entry, const Variables& variables,
                                         const posix::Path& profiles) {
  const std::string& program = entry.app.program;
  const std::string folder = profiles / program;
  if (program.starts_with("libreoffice") || program == "soffice") {
    std::ignore = seed_office_profile(folder);
    return {"-env:UserInstallation=file://" + folder, "--nologo", "--norestore"};
  }
  if (program.starts_with("firefox") || program.starts_with("thunderbird")) {
    std::ignore = posix::make_private_folder(folder);
    return {"--no-remote", "--profile", folder};
  }
  for (const std::string_view name : {"chromium", "google-chrome", "brave", "microsoft-edge", "vivaldi"}) {
    if (program.starts_with(name))
      return {"--user-data-dir=" + folder, "--no-first-run", "--password-store=basic"};
  }
  if (is_electron(entry.command.front(), variables)) return {"--user-data-dir=" + folder};
  return {};
}

}  // namespace

void ask_for_trees(Variables& variables) {
  // Browsers and Qt build a tree only when told that someone reads it.
  for (const char* name :
       {"ACCESSIBILITY_ENABLED", "GNOME_ACCESSIBILITY", "QT_LINUX_ACCESSIBILITY_ALWAYS_ON"}) {
    variables[name] = "1";
  }
  for (const char* name : {"NO_AT_BRIDGE", "GTK_A11Y", "DESKTOP_STARTUP_ID"}) variables.erase(name);
}

Result<int> Launcher::start(const Entry& entry, const std::vector<std::string>& files,
                            const Environment& environment) {
  posix::Command command{.variables = environment.variables,
                         .working_folder = entry.folder.empty() ? environment.working_folder : entry.folder};
  TRY(command.arguments, command_for(entry, files));
  ask_for_trees(command.variables);

  const std::scoped_lock lock{mutex_};
  if (closed_) return fail(ErrorCode::unavailable, "the desktop has been closed");
  Started started{entry.app.entry};
  int session = 0;
  if (spawner_) {
    for (std::string& option : profile_options(entry, command.variables, profiles_)) {
      command.arguments.push_back(std::move(option));
    }
    // Many Qt applications find their running copy by a socket or a lock in the temporary folder.
    ENSURE(posix::make_private_folder(profiles_ / "tmp"));
    command.variables["TMPDIR"] = profiles_ / "tmp";
    TRY(started.program, Guarded::start(*spawner_, command));
    session = started.program->session();
  } else {
    TRY(session, posix::Spawner::spawn_detached(command));
  }
  started_[session] = std::move(started);
  sessions_[session] = session;
  return session;
}

std::string Launcher::entry_of(int pid) {
  const std::scoped_lock lock{mutex_};
  const auto found = started_.find(::getsid(pid));
  if (found == started_.end()) return {};
  sessions_[pid] = found->first;
  return found->second.entry;
}

std::optional<posix::ExitStatus> Launcher::status_of(int pid, const Deadline& deadline) {
  const std::scoped_lock lock{mutex_};
  const auto session = sessions_.find(pid);
  if (session == sessions_.end()) return std::nullopt;
  if (const auto& program = started_.at(session->second).program) return program->wait(deadline);
  // Only a parent learns the status.
  return ::kill(-session->second, 0) == 0 ? std::nullopt : std::optional{posix::ExitStatus{}};
}

void Launcher::await_exits(const Deadline& deadline) {
  const std::scoped_lock lock{mutex_};
  for (const auto& [session, started] : started_) {
    if (started.program) started.program->wait(deadline);
  }
}

void Launcher::close() {
  const std::scoped_lock lock{mutex_};
  closed_ = true;
  for (const auto& [session, started] : started_) {
    if (started.program) started.program->dismiss();
  }
  sessions_.clear();
  started_.clear();
}

}  // namespace offstage::desktop
