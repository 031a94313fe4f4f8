#include "platform/desktop/opening.hpp"

#include <algorithm>

#include <unistd.h>

#include "messages/text/text.hpp"
#include "platform/desktop/open_files.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::desktop {
namespace {

using namespace std::chrono_literals;

/// A program that ends at once has handed its files to a running copy, which may or may not open a window.
constexpr auto handover_limit = 1500ms;
constexpr auto tree_limit = 3s;
constexpr auto look_again = 50ms;

class Opening {
 public:
  Opening(Desk& desk, const App& app, std::vector<WindowId> before, int session)
      : desk_{desk}, app_{app}, before_{std::move(before)}, session_{session} {}

  Result<Target> await_window(const Deadline& deadline) {
    std::optional<Deadline> handover;
    while (!deadline.passed()) {
      if (desk_.in_background()) desk_.stage().seat->claim(session_);
      if (!desk_.on_wayland()) ENSURE(desk_.watch().reset(0, deadline));
      TRY(const auto targets, desk_.list(deadline));
      const auto opened =
          std::ranges::find_if(targets, [this](const Target& one) { return is_new(one) && is_ours(one); });
      if (opened != targets.end()) return *opened;

      const auto status = desk_.stage().launcher->status_of(session_, deadline.within(0ms));
      if (status && !status->success()) {
        return fail(ErrorCode::no_window, "{} {} before it opened a window", quote(app_.name),
                    to_string(*status));
      }
      if (status && !handover) handover = Deadline::after(handover_limit);
      if (handover && handover->passed()) {
        const auto running = std::find_if(targets.rbegin(), targets.rend(),
                                          [this](const Target& one) { return is_ours(one); });
        if (running != targets.rend()) return *running;
        if (Clock::now() > handover->at + 2 * handover_limit) {
          return fail(ErrorCode::no_window, "{} ended without opening a window", quote(app_.name));
        }
      }
      if (desk_.on_wayland()) {
        ENSURE(posix::pause(look_again, deadline));
      } else {
        ENSURE(desk_.watch().await_change(0, deadline.within(look_again)));
      }
    }
    return after_input(
        {ErrorCode::timeout,
         quote(app_.name) + " was started, but has opened no window yet; list_windows will show it"});
  }

 private:
  bool is_new(const Target& target) const { return std::ranges::count(before_, target.window.id) == 0; }

  bool is_ours(const Target& target) const {
    const App& app = target.window.app;
    return ::getsid(target.client.pid) == session_ || app.entry == app_.entry ||
           app.program == app_.program || (desk_.stage().kind == SurfaceKind::private_ && is_new(target));
  }

  Desk& desk_;
  const App& app_;
  std::vector<WindowId> before_;
  int session_;
};

/// A toolkit joins the accessibility bus, and lays its window out, a little after it maps it.
Result<> await_tree(Desk& desk, WindowId id, const Deadline& deadline) {
  const Deadline limit = deadline.within(tree_limit);
  while (!limit.passed() && !is_native(id)) {
    TRY(const Target target, desk.find(id, deadline));
    ENSURE(desk.watch().follow(target.client, deadline));
    ENSURE(desk.watch().ping(target.client, limit));
    TRY(const auto source, desk.source(target, deadline));
    const bool expected =
        target.toolkit != Toolkit::other && target.toolkit != Toolkit::tk && target.toolkit != Toolkit::xterm;
    if (target.client.viewable && (source || !expected)) {
      ENSURE(desk.watch().await_quiet(target.client.id, 20ms, deadline.within(200ms)));
      break;
    }
    ENSURE(posix::pause(5ms, limit));
  }
  return {};
}

}  // namespace

Result<Attempt> open_app(Desk& desk, const Action& action, const Deadline& deadline) {
  Stage& stage = desk.stage();
  const auto entries = load_entries(stage.environment);
  const auto entry =
      std::ranges::find(entries, action.app.entry, [](const Entry& one) { return one.app.entry; });
  if (entry == entries.end()) {
    return fail(ErrorCode::bad_request, "{} is not installed; list_apps shows what is",
                quote(action.app.entry));
  }
  if (stage.kind == SurfaceKind::private_) ENSURE(check_not_open(stage.persons, action.files, deadline));
  TRY(const auto running, desk.list(deadline));
  std::vector<WindowId> before;
  for (const Target& target : running) {
    before.push_back(target.window.id);
    const bool may_take_over = target.window.app.entry == entry->app.entry;
    if (may_take_over && desk.in_background()) stage.seat->claim(target.client.pid);
  }
  ENSURE(deadline.not_stopped());
  TRY(const int session, stage.launcher->start(*entry, action.files, stage.environment));
  TRY(const Target target, Opening(desk, entry->app, before, session).await_window(deadline));
  // The application is open even if its tree is late.
  std::ignore = await_tree(desk, target.window.id, deadline);
  ENSURE(deadline.not_stopped());
  return Attempt{.opened = target.window.id, .reused = std::ranges::count(before, target.window.id) > 0};
}

}  // namespace offstage::desktop
