#include "actors/tracker/windows.hpp"

#include <algorithm>
#include <ranges>

#include "actors/support/limits.hpp"
#include "messages/text/text.hpp"
#include "messages/tree/select.hpp"

namespace offstage {
namespace {

constexpr std::size_t windows_remembered = 256;

std::optional<Window> with_id(const std::vector<Window>& windows, std::optional<WindowId> id) {
  const auto found = std::ranges::find(windows, id, &Window::id);
  return found == windows.end() ? std::nullopt : std::optional{*found};
}

}  // namespace

Result<std::vector<Window>> Windows::list(const CallContext& context, SurfaceKind surface) const {
  TRY(auto windows, reader(surface).windows(context.deadline(limits::answer)));
  std::erase_if(
      windows, [&](const Window& window) { return !check_sight(*context.settings, window, Sight::listing); });
  for (Window& window : windows) guard_.screen(context, reader(surface), window);
  return latest_[surface] = std::move(windows);
}

Result<std::vector<Window>> Windows::list(const CallContext& context) const {
  std::vector<Window> all;
  for (const SurfaceKind surface : readers_ | std::views::keys) {
    // A surface that has died has no windows, and must not hide the others'.
    const auto windows = list(context, surface);
    if (windows) all.insert(all.end(), windows->begin(), windows->end());
    if (!windows && windows.error().code != ErrorCode::unavailable &&
        windows.error().code != ErrorCode::no_window) {
      return failure(windows);
    }
  }
  return all;
}

Result<std::optional<Window>> Windows::find(const CallContext& context, const WindowName& name) const {
  const auto known = select(used_, name);
  if (known && known->id.number == parse_number<std::uint64_t>(name.number_or_title))
    return find(context, known->id);
  TRY(const auto windows, list(context));
  auto window = select(windows, name);
  if (window || window.error().code != ErrorCode::no_window) return window;
  if (known) return find(context, known->id);
  return std::nullopt;
}

Result<Window> Windows::find(const CallContext& context, WindowId id) const {
  if (const auto known = with_id(used_, id)) {
    ENSURE(check_sight(*context.settings, *known, Sight::listing));
    TRY(const auto windows, list(context, known->surface));
    if (const auto window = with_id(windows, id)) return *window;
    // Only the surface knows how the program ended.
    ENSURE(reader(known->surface).read(id, {}, context.deadline(limits::answer)));
  }
  return fail(ErrorCode::no_window, "window {} has closed. Call list_windows.", to_string(id));
}

Result<Window> Windows::find_default(const CallContext& context) const {
  if (!current_) {
    return fail(
        ErrorCode::no_window,
        "this session has no window yet. Call open_app or open_urls, or give a windowID from list_windows.");
  }
  auto window = find(context, current_->id);
  if (!window && window.error().code == ErrorCode::no_window && current_->owner && current_->modal) {
    if (const auto owner = with_id(latest_[current_->surface], current_->owner)) window = *owner;
  }
  return window.map([this](const Window& found) { return dialog_over(found).value_or(found); });
}

std::optional<Window> Windows::dialog_over(const Window& window) const {
  std::optional<Window> dialog;
  // A dialog is younger than its owner, so one pass reaches the innermost.
  for (const Window& other : latest_[window.surface]) {
    if (other.modal && other.owner == (dialog ? dialog->id : window.id)) dialog = other;
  }
  return dialog;
}

void Windows::use(const Window& window) {
  current_ = window;
  std::erase_if(used_, [this](const Window& used) { return used.id == current_->id; });
  if (used_.size() == windows_remembered) used_.erase(used_.begin());
  used_.push_back(*current_);
  compared_.try_emplace(current_->surface, latest_[current_->surface]);
}

Result<Windows::Turnover> Windows::take_turnover(const CallContext& context) {
  const Window& here = current_.value();
  TRY(const auto now, list(context, here.surface));
  const auto before = std::exchange(compared_[here.surface], now);
  const auto missing_from = [&](const std::vector<Window>& windows, const std::vector<Window>& others) {
    std::vector<Window> missing;
    for (const Window& window : windows) {
      // On their own desktop the person opens and closes windows too.
      const bool related =
          here.surface != SurfaceKind::desktop || window.id.pid == here.id.pid || window.owner == here.id;
      if (related && window.id != here.id && !with_id(others, window.id)) missing.push_back(window);
    }
    return missing;
  };
  Turnover turnover{missing_from(now, before), missing_from(before, now)};
  if (!with_id(now, here.id)) turnover.closed.push_back(here);
  return turnover;
}

bool Windows::fall_back() {
  const Window closed = current_.value();
  const std::vector<Window>& open = latest_[closed.surface];
  std::optional<Window> next = with_id(open, closed.owner);
  for (const Window& used : used_ | std::views::reverse) {
    // A plug-in's dialog has a process of its own. All that is on a private desktop is the session's.
    if (!next && (used.id.pid == closed.id.pid || closed.surface == SurfaceKind::private_))
      next = with_id(open, used.id);
  }
  if (next) use(*next);
  return next.has_value();
}

}  // namespace offstage
