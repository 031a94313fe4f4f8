#include "platform/store/settings_file.hpp"

#include <csignal>
#include <mutex>
#include <optional>

#include <fcntl.h>

#include "messages/settings/file.hpp"
#include "messages/text/text.hpp"
#include "platform/posix/fd.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::store {
namespace {

using namespace std::chrono_literals;

constexpr auto writing_limit = 250ms;

/// The file is read on every call, which takes microseconds and cannot miss a change. Only parsing is saved.
struct Parsed {
  std::mutex mutex;
  std::optional<std::string> text;
  Result<SharedSettings> settings;
};

/// The first half of a file may be valid, and lack the rules that tighten the defaults. Linux grants a read
/// lease only on a file that nobody has open for writing.
Result<std::string> read_when_written(const posix::Path& path) {
  const posix::Fd file{::open(path.c_str(), O_RDONLY | O_CLOEXEC)};
  // A writer that comes during the lease causes a signal. This one is ignored by default.
  ::fcntl(file.get(), F_SETSIG, SIGURG);
  for (const Deadline limit = Deadline::after(writing_limit);
       ::fcntl(file.get(), F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;) {
    if (limit.passed()) {
      return fail(ErrorCode::unavailable, "another program is still writing the settings in {}; try again",
                  escape(path.string()));
    }
    ENSURE(posix::pause(2ms, limit));
  }
  auto text = posix::read_file_if_any(path);
  ::fcntl(file.get(), F_SETLEASE, F_UNLCK);
  return text;
}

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
      TRY(text, read_when_written(file));
      parsed->settings = parse(file, text);
      parsed->text = std::move(text);
    }
    return parsed->settings;
  };
}

}  // namespace offstage::store
