#include "platform/store/settings_file.hpp"

#include <mutex>
#include <optional>

#include "messages/settings/file.hpp"
#include "messages/text/text.hpp"

namespace offstage::store {
namespace {

/// The file is read on every call, which takes microseconds and cannot miss a change. Only parsing is saved.
struct Parsed {
  std::mutex mutex;
  std::optional<std::string> text;
  Result<SharedSettings> settings;
};

Result<SharedSettings> parse(const posix::Path& file, std::string_view text) {
  auto settings = settings::parse(text);
  if (settings) return std::make_shared<const Settings>(std::move(*settings));
  return fail(ErrorCode::unavailable, "the person must mend the settings in {}, {}", escape(file.string()),
              settings.error().message);
}

}  // namespace

SettingsSource settings_from(posix::Path file) {
  return [file = std::move(file), parsed = std::make_shared<Parsed>()]() -> Result<SharedSettings> {
    TRY(std::string text, posix::read_file_if_any(file));
    const std::scoped_lock lock{parsed->mutex};
    if (parsed->text != text) {
      parsed->settings = parse(file, text);
      parsed->text = std::move(text);
    }
    return parsed->settings;
  };
}

}  // namespace offstage::store
