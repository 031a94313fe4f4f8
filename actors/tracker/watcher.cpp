#include "actors/tracker/watcher.hpp"

#include <algorithm>

#include "actors/support/limits.hpp"
#include "messages/text/pages.hpp"
#include "messages/text/text.hpp"
#include "messages/tree/describe.hpp"

namespace offstage {
namespace {

constexpr std::string_view new_window = "\n+ a new window, which is now the current one:";
constexpr std::size_t notice_characters = 300;
constexpr std::size_t news_bytes = page_bytes / 4;
/// Events are only hints, so a wait also looks this often.
constexpr Duration poll_interval{400};
/// About what it takes to judge and send an action, during which no view is ever renewed.
constexpr Duration moment{10};
constexpr Duration closing_time{1000};

std::string_view heading_of(Notice::Kind kind) {
  switch (kind) {
    case Notice::Kind::download: return "+ download";
    case Notice::Kind::page_error: return "! page error";
    case Notice::Kind::failed_request: return "! failed request";
    case Notice::Kind::blocked_address: return "! blocked address";
    default: return "!";
  }
}

template <class T>
bool window_gone(const Result<T>& result) {
  return !result && result.error().code == ErrorCode::no_window;
}

bool has_lost_tree(const Tree& before, const Tree& after) {
  return !before.elements.empty() && after.elements.empty() && !after.advice.empty();
}

/// Whether the surface saw the input itself make one of the changes.
bool answers_input(Reader& reader, WindowId window, const Diff& difference, const CallContext& context) {
  const auto keys = reader.answered(window, context.deadline(limits::answer));
  return keys && std::ranges::any_of(difference.changes, [&keys](const Change& change) {
           return std::ranges::count(*keys, change.element().key) > 0;
         });
}

}  // namespace

Result<Watcher::SharedTree> Watcher::observe(const CallContext& context) {
  ENSURE(take_in_windows(context, Follow::no));
  take_in_notices(windows_.current()->surface);
  TRY(SharedTree tree, read_idle(context));
  if (!watched().told) watched().told = tree;
  return tree;
}

Result<Watcher::SharedTree> Watcher::observe_next(const CallContext& context) {
  const auto& [window, time] = last_read_;
  if (window != windows_.current()->id || Clock::now() - time > moment || !latest() || !watched().told)
    return observe(context);
  ENSURE(take_in_windows(context, Follow::no));
  take_in_notices(windows_.current()->surface);
  return latest() ? latest() : observe(context);
}

std::string Watcher::mark_told() {
  watched().told = watched().latest;
  return std::exchange(news_, {});
}

Result<bool> Watcher::settle(const CallContext& context, const Intent& intent, const Delivery& delivery) {
  if (intent.window) return await_effect(context, intent.action.verb);
  TRY(const auto open, windows_.list(context, intent.surface));
  const bool downloaded = take_in_notices(intent.surface);
  const auto window = std::ranges::find(open, delivery.opened, &Window::id);
  if (window == open.end()) return downloaded;
  ENSURE(enter(context, *window));
  // An application may come up with more windows than one, as with a tip of the day.
  ENSURE(take_in_windows(context, Follow::no));
  return true;
}

Result<Duration> Watcher::idle(const CallContext& context, Duration at_most) {
  const auto start = Clock::now();
  const Duration patience = std::min(at_most, poll_interval);
  // A window that never comes to rest must not hold up a short wait.
  const auto activity =
      reader().await_activity(windows_.current()->id, patience, context.deadline(at_most + poll_interval));
  if (!activity && activity.error().code == ErrorCode::stopped) return failure(activity);
  ENSURE(take_in_windows(context, Follow::yes));
  take_in_notices(windows_.current()->surface);
  ENSURE(read_idle(context));
  return std::max(std::chrono::ceil<Duration>(Clock::now() - start),
                  activity == Activity::none ? patience : Duration{});
}

Watcher::SharedTree Watcher::latest() const {
  return windows_.current() && watched_.contains(windows_.current()->id) ? watched().latest : nullptr;
}

Report Watcher::take_report() {
  Report report{std::exchange(news_, {}), windows_.current()};
  if (!report.window || !watched_.contains(report.window->id)) return report;
  auto& [latest, told, restless] = watched();
  report.text += told ? render(diff(*told, *latest, restless.keys()), *latest, refs_)
                      : "\n" + render(*latest, ViewOptions{}, refs_).value().text;
  told = latest;
  return report;
}

Result<Watcher::SharedTree> Watcher::read_view(const CallContext& context) {
  TRY(Tree tree, windows_.read(context, *windows_.current(), {}));
  windows_.use(tree.window);
  last_read_ = {tree.window.id, Clock::now()};
  Watched& entry =
      watched_.try_emplace(tree.window.id, Watched{.restless = Restless{Clock::now()}}).first->second;
  return entry.latest = std::make_shared<const Tree>(std::move(tree));
}

Result<Watcher::SharedTree> Watcher::read_idle(const CallContext& context) {
  const SharedTree before = latest();
  TRY(SharedTree after, read_view(context));
  if (before) watched().restless.saw_idle(diff(*before, *after), Clock::now());
  return after;
}

Result<Activity> Watcher::await_activity(const CallContext& context, Clock::duration patience) {
  const auto activity = reader().await_activity(windows_.current()->id,
                                                std::max(std::chrono::ceil<Duration>(patience), Duration{}),
                                                context.deadline(limits::settling));
  return window_gone(activity) ? Activity::seen : activity;
}

Result<> Watcher::enter(const CallContext& context, const Window& window) {
  ENSURE(check_sight(*context.settings, window, Sight::tree));
  windows_.use(window);
  TRY(SharedTree tree, read_view(context));
  // A new window is often listed a moment before it has a tree.
  const auto until = Clock::now() + reader().patience(window.id);
  for (Activity activity = Activity::seen;
       tree->elements.empty() && activity == Activity::seen && Clock::now() < until;) {
    TRY(activity, await_activity(context, until - Clock::now()));
    TRY(tree, read_view(context));
  }
  watched().told = nullptr;
  return {};
}

Result<bool> Watcher::take_in_windows(const CallContext& context, Follow follow) {
  const Window here = windows_.current().value();
  TRY(auto turnover, windows_.take_turnover(context));
  auto& [opened, closed] = turnover;
  const bool any = !opened.empty() || !closed.empty();
  const bool here_closed = std::ranges::find(closed, here.id, &Window::id) != closed.end();
  if (here_closed && follow == Follow::no) closed.pop_back();
  // Its view was to follow that line.
  if (here_closed && follow == Follow::yes && news_.ends_with(new_window))
    news_.resize(news_.size() - new_window.size());
  for (const Window& window : closed) {
    news_ += "\n- " + describe(window);
    watched_.erase(window.id);
    refs_.forget(window.id);
  }

  // A window that took the person's focus and belongs to none of the session's may well be the person's own.
  const bool theirs = !opened.empty() && here.surface == SurfaceKind::desktop && opened.back().frontmost &&
                      !opened.back().owner && context.settings->desktop.mode == DesktopMode::background;
  std::optional<Window> next;
  if (follow == Follow::yes && !opened.empty() && !theirs) {
    next = opened.back();
    opened.pop_back();
  }
  for (const Window& window : opened) news_ += "\n+ " + describe(window);
  if (next) {
    news_ += new_window;
    const auto entered = enter(context, *next);
    // A progress box may be gone before it can be read.
    if (window_gone(entered)) ENSURE(take_in_windows(context, follow));
    if (!entered && !window_gone(entered)) return failure(entered);
  } else if (here_closed && follow == Follow::yes && windows_.fall_back()) {
    news_ += "\nback in " + describe(*windows_.current());
    // The window that comes back is still taking in what its dialog did.
    ENSURE(await_activity(context, {}));
    const auto view = read_view(context);
    if (window_gone(view)) ENSURE(take_in_windows(context, follow));
    if (!view && !window_gone(view)) return failure(view);
  }
  return any;
}

bool Watcher::take_in_notices(SurfaceKind surface) {
  bool downloaded = false;
  std::size_t passed_over = 0;
  for (const Notice& notice : windows_.reader(surface).take_notices()) {
    const bool download = notice.kind == Notice::Kind::download;
    downloaded |= download;
    if (!download && news_.size() > news_bytes) {
      ++passed_over;
    } else {
      news_ += fmt::format("\n{} {}", heading_of(notice.kind),
                           quote(notice.text, download ? std::string::npos : notice_characters));
    }
  }
  if (passed_over > 0) news_ += fmt::format("\n! and {} more: call evidence", passed_over);
  return downloaded;
}

/// An application that ends stops answering a moment before its window goes.
Result<bool> Watcher::await_closing(const CallContext& context, WindowId window) {
  const auto until = Clock::now() + closing_time;
  for (Activity activity = Activity::seen;;) {
    ENSURE(take_in_windows(context, Follow::yes));
    if (!watched_.contains(window) || windows_.current()->id != window) return true;
    if (activity == Activity::none || Clock::now() >= until) return false;
    TRY(activity, await_activity(context, until - Clock::now()));
  }
}

Result<bool> Watcher::await_effect(const CallContext& context, Verb verb) {
  const auto sent = Clock::now();
  const auto patient_until = sent + reader().patience(windows_.current()->id);
  const SharedTree before = watched().latest;
  // The view in which only something that may be a clock had changed, and how long to watch for another tick.
  SharedTree doubted;
  auto until = patient_until;
  while (true) {
    TRY(const Activity activity, await_activity(context, until - Clock::now()));
    bool last_look = activity == Activity::none || Clock::now() >= until;
    const bool downloaded = take_in_notices(before->window.surface);
    TRY(const bool windows_changed, take_in_windows(context, Follow::yes));
    if (windows_changed &&
        (windows_.current()->id != before->window.id || !watched_.contains(before->window.id)))
      return true;
    const auto after = read_view(context);
    if (window_gone(after) || (after && has_lost_tree(*before, **after))) {
      TRY(const bool closed, await_closing(context, before->window.id));
      if (closed) return true;
      if (after) return fail(ErrorCode::unavailable, "the window stopped giving its tree. Read it again.");
    }
    if (!after) return failure(after);

    Restless& restless = watched().restless;
    if (doubted) {
      const Diff first = diff(*before, *doubted, restless.keys());
      const Diff again = diff(*doubted, **after);
      if (last_look || again.any()) {
        restless.saw_watch(first, again, Clock::now());
        doubted = nullptr;
        until = patient_until;
        last_look |= Clock::now() >= until;
      }
    }
    const Diff difference = diff(*before, **after, restless.keys());
    const bool moved = difference.moved && (verb == Verb::scroll || verb == Verb::drag);
    const bool in_doubt = restless.in_doubt(difference, sent) &&
                          !answers_input(reader(), before->window.id, difference, context);
    const bool changed = windows_changed || downloaded || moved || (difference.any() && !in_doubt);
    if (!changed && in_doubt && !doubted && Clock::now() < sent + limits::answer) {
      doubted = *after;
      until = Clock::now() + Restless::watch_time;
    } else if (changed || last_look) {
      restless.saw_action(diff(*before, **after), sent, Clock::now());
      return changed;
    }
  }
}

}  // namespace offstage
