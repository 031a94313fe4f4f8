#include "platform/posix/browsers.hpp"

#include "messages/text/text.hpp"

namespace offstage::posix {
namespace {

constexpr std::uintmax_t longest_wrapper = 16384;
constexpr std::size_t log_shown = 600;

/// A snap's command is a link to `snap`. Ubuntu's `chromium-browser` is a script that runs one.
bool is_snap(const Path& program) {
  std::error_code error;
  if (std::filesystem::canonical(program, error).filename() == "snap") return true;
  return std::filesystem::file_size(program, error) <= longest_wrapper &&
         read_file(program).value_or("").find("/snap/bin/") != std::string::npos;
}

tl::unexpected<Error> refuse_snap(const Path& program) {
  return fail(ErrorCode::unavailable,
              "{} is a snap, whose confinement keeps it out of Offstage's folders. The person must install a "
              "browser that is not one, such as Google Chrome's .deb or chrome-headless-shell, and set "
              "browser.executable if it is not on the PATH.",
              quote(program.string()));
}

}  // namespace

Result<Path> find_browser(std::string_view chosen, Showing showing, const Variables& variables) {
  const auto fits = [showing](std::string_view name) {
    return showing == Showing::headless || name.find("headless") == std::string_view::npos;
  };
  if (!chosen.empty() && fits(chosen)) {
    const auto path = find_program(chosen, variables);
    if (!path) {
      return fail(ErrorCode::unavailable, "{} is not a program. The person must mend browser.executable.",
                  quote(chosen));
    }
    return is_snap(*path) ? refuse_snap(*path) : Result<Path>{*path};
  }
  std::optional<Path> snap;
  for (const std::string_view name : {"chromium-headless-shell", "chrome-headless-shell",
                                      "google-chrome-stable", "google-chrome", "chromium", "chromium-browser",
                                      "microsoft-edge-stable", "microsoft-edge", "brave-browser", "brave"}) {
    const auto path = find_program(name, variables);
    if (!path || !fits(name)) continue;
    if (!is_snap(*path)) return *path;
    snap = path;
  }
  if (snap) return refuse_snap(*snap);
  return fail(ErrorCode::unavailable,
              "no browser was found. The person must install {} or set browser.executable.",
              showing == Showing::visible ? "chromium" : "chromium-headless-shell");
}

Error explain_failed_start(const Path& program, std::string_view log) {
  for (const std::string_view sign :
       {"No usable sandbox", "SUID sandbox helper", "Failed to move to new namespace"}) {
    if (log.find(sign) == std::string_view::npos) continue;
    return fail(ErrorCode::unavailable,
                "{} did not start, because this system refuses it a sandbox, and Offstage does not run it "
                "without one. The person must install chromium-sandbox, or allow it user namespaces (on "
                "Ubuntu, "
                "with an AppArmor profile).",
                quote(program.string()))
        .value();
  }
  return fail(ErrorCode::unavailable, "{} did not start: {}", quote(program.string()),
              quote(trim(log), log_shown))
      .value();
}

}  // namespace offstage::posix
