#include "platform/posix/environment.hpp"

#include <unistd.h>

#include "messages/text/text.hpp"

/// The installed package defines this for a host program, which does not lie beside Offstage's own.
extern "C" [[gnu::weak]] const char* offstage_programs_folder();

namespace offstage::posix {

Environment current_environment() {
  Environment environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (const auto equals = text.find('='); equals != std::string_view::npos) {
      environment.variables.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
  }
  std::error_code deleted;
  environment.working_folder = std::filesystem::current_path(deleted);
  return environment;
}

std::optional<Path> find_program(std::string_view name, const Variables& variables) {
  const auto runs = [](const Path& path) {
    std::error_code ignored;
    return ::access(path.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(path, ignored);
  };
  if (name.find('/') != std::string_view::npos) return runs(name) ? std::optional<Path>{name} : std::nullopt;
  const auto variable = variables.find("PATH");
  const std::string folders = variable == variables.end() ? "/usr/local/bin:/usr/bin:/bin" : variable->second;
  for (const Path folder : split(folders, ':')) {
    if (folder.is_absolute() && runs(folder / name)) return folder / name;
  }
  return std::nullopt;
}

Path sibling_program(std::string_view name) {
  if (offstage_programs_folder != nullptr) return Path{offstage_programs_folder()} / name;
  return std::filesystem::read_symlink("/proc/self/exe").parent_path() / name;
}

}  // namespace offstage::posix
