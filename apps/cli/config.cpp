#include <fcntl.h>
#include <sys/file.h>

#include "apps/cli/commands.hpp"
#include "apps/cli/output.hpp"
#include "messages/settings/file.hpp"
#include "messages/text/text.hpp"
#include "platform/posix/fd.hpp"
#include "platform/posix/places.hpp"
#include "platform/store/settings_file.hpp"

namespace offstage::cli {
namespace {

posix::Path file_of(const Options& options) { return posix::Places::of(options.environment).config_file; }

void print_settings(const std::string& key, const Json& value) {
  if (!value.is_object()) return print(fmt::format("{} = {}", escape(key), value.dump()));
  for (const auto& [name, member] : value.items())
    print_settings(key.empty() ? name : key + "." + name, member);
}

}  // namespace

Result<Exit> config_get(const Options& options) {
  TRY(const SharedSettings settings, store::settings_from(file_of(options))());
  TRY(const Json value, settings::value_of(*settings, options.key));
  if (value.is_object() && !options.json) {
    print_settings(options.key, value);
  } else {
    value.is_string() && !options.json ? print(value.get<std::string>()) : print_json(value);
  }
  return Exit::success;
}

Result<Exit> config_set(const Options& options) {
  const posix::Path file = file_of(options);
  std::error_code ignored;
  std::filesystem::create_directories(file.parent_path(), ignored);
  // Two changes at once must not undo each other.
  const posix::Fd folder{::open(file.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
  if (!folder || ::flock(folder.get(), LOCK_EX) != 0)
    return posix::fail_errno("lock " + quote(file.parent_path().string()));
  TRY(const std::string text, posix::read_file_if_any(file));
  TRY(const std::string edited, settings::with_setting(text, options.key, options.value));
  ENSURE(posix::replace_file(file, edited));
  if (const auto whole = settings::parse(edited); !whole) {
    tell("offstage: that is set, but the file still has a fault at " + whole.error().message);
  }
  return Exit::success;
}

Result<Exit> config_path(const Options& options) {
  const std::string path = file_of(options);
  options.json ? print_json({{"path", path}}) : print(path);
  return Exit::success;
}

}  // namespace offstage::cli
