#include "platform/desktop/open_files.hpp"

#include <algorithm>

#include "messages/text/text.hpp"

namespace offstage::desktop {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

constexpr auto look_limit = 3s;

bool are_one_file(const fs::path& one, const fs::path& other) {
  std::error_code missing;
  return fs::equivalent(one, other, missing);
}

/// LibreOffice keeps a document open. Most editors do not.
bool holds_open(int pid, const fs::path& file) {
  std::error_code error;
  for (fs::directory_iterator entry{fmt::format("/proc/{}/fd", pid), error}, end; !error && entry != end;
       entry.increment(error)) {
    if (are_one_file(entry->path(), file)) return true;
  }
  return false;
}

bool was_started_with(int pid, const fs::path& file) {
  const std::string line = posix::read_file(fmt::format("/proc/{}/cmdline", pid)).value_or("");
  return std::ranges::any_of(split(line, '\0'), [&](std::string_view word) {
    return are_one_file(fs::path{fmt::format("/proc/{}/cwd", pid)} / word, file);
  });
}

/// Whether the title has `path` whole, and not as a part of a longer one.
bool names(std::string_view title, std::string_view path) {
  const auto continues = [title](std::size_t at) {
    return at < title.size() && (std::isalnum(static_cast<unsigned char>(title[at])) != 0 ||
                                 std::string_view{"/._-~"}.find(title[at]) != std::string_view::npos);
  };
  for (std::size_t at = 0; (at = title.find(path, at)) != std::string_view::npos; ++at) {
    if (!continues(at - 1) && !continues(at + path.size())) return true;
  }
  return false;
}

bool shows(const Window& window, const fs::path& file, const std::string& home) {
  const auto in_title = [&](const std::string& path) {
    const bool at_home = !home.empty() && (path + "/").starts_with(home + "/");
    return names(window.title, path) || (at_home && names(window.title, "~" + path.substr(home.size())));
  };
  return in_title(file) || holds_open(window.id.pid, file) ||
         (in_title(file.filename()) &&
          (in_title(file.parent_path()) || was_started_with(window.id.pid, file)));
}

}  // namespace

Result<> check_not_open(const Environment& persons, const std::vector<std::string>& files,
                        const Deadline& deadline) {
  if (files.empty()) return {};
  const Deadline limit = deadline.within(look_limit);
  const auto stage = std::make_shared<Stage>();
  stage->environment = persons;
  stage->launcher = std::make_shared<Launcher>();
  // With no desktop to look at, nothing is known to be open.
  const auto targets =
      Desk::open(stage, limit).and_then([&limit](const auto& desk) { return desk->list(limit); });
  for (const Target& target : targets.value_or(std::vector<Target>{})) {
    for (const std::string& file : files) {
      std::error_code error;
      // A file manager's title names a folder, which is no document.
      if (!fs::is_regular_file(file, error)) continue;
      if (!shows(target.window, fs::path{file}.lexically_normal(), persons.get("HOME")) &&
          !shows(target.window, fs::canonical(file, error), persons.get("HOME")))
        continue;
      return fail(
          ErrorCode::busy,
          "{} is open on the person's desktop, and two copies would overwrite each other. Work in their "
          "window, or ask them to save and close it.",
          quote(file));
    }
  }
  return deadline.not_stopped();
}

}  // namespace offstage::desktop
