#include "platform/desktop/identity.hpp"

#include <algorithm>
#include <span>

#include "messages/text/text.hpp"
#include "platform/posix/environment.hpp"

namespace offstage::desktop {
namespace {

using posix::Path;

std::string about(int pid, std::string_view what) {
  return posix::read_file(fmt::format("/proc/{}/{}", pid, what)).value_or("");
}

/// `soffice.bin` and `firefox-bin` are what the scripts `soffice` and `firefox` run.
std::string without_suffix(std::string program) {
  for (const std::string_view suffix : {" (deleted)", ".bin", "-bin", ".real"}) {
    if (program.ends_with(suffix)) program.resize(program.size() - suffix.size());
  }
  return program;
}

bool runs(const Entry& entry, const std::string& program, const Variables& variables) {
  if (entry.app.program == program) return true;
  const auto path = posix::find_program(entry.app.program, variables);
  std::error_code ignored;
  return path && std::filesystem::canonical(*path, ignored).filename() == program;
}

}  // namespace

App app_of(int pid, const std::vector<Entry>& entries, const std::string& started_as,
           const Variables& variables) {
  const std::string line = about(pid, "cmdline");
  const auto words = split(line, '\0');
  std::vector<std::string> command(words.begin(), words.end());
  if (command.empty()) command.emplace_back();
  // A process that forbids tracing, as password managers do, hides this link but not its command line.
  std::error_code hidden;
  if (const Path file = std::filesystem::read_symlink(fmt::format("/proc/{}/exe", pid), hidden); !hidden) {
    command.front() = without_suffix(file);
  }
  const std::string program = without_suffix(program_in(command));

  // Several entries can run one program, as `libreoffice --calc` and `--writer` do.
  const auto fitness = [&](const Entry& entry) {
    const bool same_program = runs(entry, program, variables);
    const bool started = entry.app.entry == started_as;
    int options = 0;
    for (const std::string& word : std::span{entry.command}.subspan(1)) {
      if (!word.starts_with('%')) options += std::ranges::count(command, word) > 0 ? 1 : -1;
    }
    return std::tuple{same_program, started, options, entry.listed};
  };
  const auto best = std::ranges::max_element(entries, {}, fitness);
  const bool known = best != entries.end() && (std::get<0>(fitness(*best)) || best->app.entry == started_as);
  App app = known ? best->app : App{.name = program};
  app.program = program;
  return app;
}

Toolkit toolkit_of(int pid) {
  // The first match counts, as browsers and LibreOffice also load GTK, and Qt may for its theme.
  constexpr auto marks =
      std::to_array<std::pair<std::string_view, Toolkit>>({{"/libxul.so", Toolkit::firefox},
                                                           {"/resources.pak", Toolkit::chromium},
                                                           {"/libuno_sal.so", Toolkit::libreoffice},
                                                           {"/libQt6Gui.so", Toolkit::qt6},
                                                           {"/libQt5Gui.so", Toolkit::qt5},
                                                           {"/libgtk-4.so", Toolkit::gtk4},
                                                           {"/libgtk-3.so", Toolkit::gtk3},
                                                           {"/libtk8", Toolkit::tk},
                                                           {"/xterm\n", Toolkit::xterm}});
  const std::string files = about(pid, "maps");
  for (const auto& [mark, toolkit] : marks) {
    if (files.find(mark) != std::string::npos) return toolkit;
  }
  return Toolkit::other;
}

std::string variable_of(int pid, std::string_view name) {
  const std::string variables = '\0' + about(pid, "environ");
  const std::size_t at = variables.find('\0' + std::string{name} + '=');
  return at == std::string::npos ? std::string{} : std::string{&variables[at + name.size() + 2]};
}

std::string language_of(int pid) {
  std::string locale;
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (locale.empty()) locale = variable_of(pid, name);
  }
  // As in gettext, LANGUAGE overrides any locale but C.
  if (locale.empty() || locale == "C" || locale == "POSIX") return "en";
  if (const std::string preferred = variable_of(pid, "LANGUAGE"); !preferred.empty()) locale = preferred;
  locale.resize(std::min(locale.size(), locale.find_first_of("_.@:")));
  return locale == "C" ? "en" : locale;
}

}  // namespace offstage::desktop
