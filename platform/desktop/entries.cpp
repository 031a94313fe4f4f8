#include "platform/desktop/entries.hpp"

#include <algorithm>
#include <set>

#include <glib.h>

#include "messages/text/text.hpp"
#include "platform/desktop/desktop.hpp"
#include "platform/posix/environment.hpp"

namespace offstage::desktop {
namespace {

using posix::Path;

std::vector<Path> entry_folders(const Environment& environment) {
  const auto variable = [&environment](std::string_view name, const std::string& usual) {
    const std::string value = environment.get(name);
    return value.empty() ? usual : value;
  };
  const std::string all = variable("XDG_DATA_HOME", environment.get("HOME") + "/.local/share") + ":" +
                          variable("XDG_DATA_DIRS", "/usr/local/share:/usr/share");
  std::vector<Path> folders;
  for (const Path folder : split(all, ':')) {
    if (folder.is_absolute()) folders.push_back(folder / "applications");
  }
  return folders;
}

std::vector<std::string> words_of(const std::string& line) {
  char** words = nullptr;
  int count = 0;
  if (g_shell_parse_argv(line.c_str(), &count, &words, nullptr) == 0) return {};
  std::vector<std::string> command(words, words + count);
  g_strfreev(words);
  return command;
}

std::optional<Entry> read_entry(const Path& path, const std::string& id, const Environment& environment) {
  const std::unique_ptr<GKeyFile, decltype(&g_key_file_unref)> file{g_key_file_new(), g_key_file_unref};
  g_key_file_load_from_file(file.get(), path.c_str(), G_KEY_FILE_NONE, nullptr);
  const auto text = [&file](const char* key) {
    const std::unique_ptr<char, decltype(&g_free)> value{
        g_key_file_get_string(file.get(), G_KEY_FILE_DESKTOP_GROUP, key, nullptr), g_free};
    return std::string{value ? value.get() : ""};
  };
  Entry entry{.app = {.name = text("Name"), .entry = id, .description = text("GenericName")},
              .command = words_of(text("Exec")),
              .folder = text("Path")};
  if (text("Type") != "Application" || text("Hidden") == "true" || entry.command.empty()) return std::nullopt;

  entry.app.program = program_in(entry.command);
  if (entry.app.description.empty()) entry.app.description = text("Comment");
  const std::string categories = text("Categories");
  for (const auto category : split(categories, ';')) {
    if (!category.empty()) entry.app.categories.emplace_back(category);
  }
  const std::string needed = text("TryExec");
  entry.listed = text("NoDisplay") != "true" && text("Terminal") != "true" &&
                 posix::find_program(needed.empty() ? entry.command.front() : needed, environment.variables);
  return entry;
}

bool is_interpreter(std::string_view program) {
  static const std::set<std::string_view> names{"env",  "sh",   "bash", "dash",       "python",
                                                "perl", "ruby", "node", "wish",       "gjs",
                                                "java", "mono", "lua",  "gjs-console"};
  return names.contains(program.substr(0, program.find_last_not_of("0123456789.") + 1));
}

}  // namespace

std::vector<Entry> load_entries(const Environment& environment) {
  std::set<std::string> seen;
  std::vector<Entry> entries;
  for (const Path& folder : entry_folders(environment)) {
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator file{folder, error}, end; !error && file != end;
         file.increment(error)) {
      if (file->path().extension() != ".desktop") continue;
      std::string id = file->path().lexically_relative(folder).replace_extension();
      std::ranges::replace(id, '/', '-');
      if (!seen.insert(id).second) continue;
      if (auto entry = read_entry(file->path(), id, environment)) entries.push_back(std::move(*entry));
    }
  }
  std::ranges::sort(entries, {},
                    [](const Entry& entry) { return std::tie(entry.app.name, entry.app.entry); });
  return entries;
}

std::vector<App> installed_apps(const Environment& environment) {
  std::vector<App> apps;
  for (Entry& entry : load_entries(environment)) {
    if (entry.listed) apps.push_back(std::move(entry.app));
  }
  return apps;
}

Result<std::vector<std::string>> command_for(const Entry& entry, const std::vector<std::string>& files) {
  std::vector<std::string> command;
  std::size_t room = 0;
  for (std::string word : entry.command) {
    if (word == "%F" || word == "%U" || word == "%f" || word == "%u") {
      room = std::isupper(word[1]) != 0 ? files.size() : 1;
      command.insert(command.end(), files.begin(), files.end());
    } else if (word == "%c") {
      command.push_back(entry.app.name);
    } else if (word.size() != 2 || word[0] != '%' || word == "%%") {
      for (std::size_t at = 0; (at = word.find("%%", at)) != std::string::npos; ++at) word.erase(at, 1);
      command.push_back(std::move(word));
    }
  }
  if (files.size() <= room) return command;
  return fail(ErrorCode::bad_request, "{} {}", quote(entry.app.name),
              room == 0 ? "cannot be started with files; open it without" : "opens one file at a time");
}

std::string program_in(const std::vector<std::string>& command) {
  std::string program;
  for (const std::string& word : command) {
    if (!program.empty() && (word.starts_with('-') || word.find('=') != std::string::npos)) continue;
    // A shell's `-c` takes a whole command line.
    program =
        Path{word.starts_with('/') && word.find(" -") == std::string::npos ? word
                                                                           : word.substr(0, word.find(' '))}
            .filename();
    if (!is_interpreter(program)) break;
  }
  return program;
}

}  // namespace offstage::desktop
