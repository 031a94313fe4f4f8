#include <algorithm>

#include "platform/desktop/desk.hpp"

namespace offstage::desktop {
namespace {

/// A sandboxed application reaches the bus through this. Nothing then says which application it is, so the
/// policy's lists could not be applied to it.
constexpr std::string_view bus_proxy = "xdg-dbus-proxy";

}  // namespace

std::vector<Target> Desk::describe(std::span<const NativeWindow> windows) {
  std::optional<std::vector<Entry>> entries;
  std::vector<Target> targets;
  for (const NativeWindow& native : windows) {
    const auto& [id, frame] = native;
    const auto& [app, toolkit, language] = identify(id.pid, entries);
    if (app.program == bus_proxy) continue;
    const x11::Client client{.pid = id.pid,
                             .title = frame.name,
                             .bounds = {0, 0, frame.box.width, frame.box.height},
                             .modal = frame.is(ATSPI_STATE_MODAL),
                             .viewable = true};
    Window window{id,           stage_->kind, app,
                  client.title, {},           client.bounds,
                  {},           client.modal, frame.is(ATSPI_STATE_ACTIVE)};
    window.lacks = {"keys", "pointer", "pixels"};
    // A dialog does not say whose it is, so that is known only if its application has one other window.
    const auto may_own = [&id](const NativeWindow& other) {
      return other.id.pid == id.pid && !other.is_dialog();
    };
    if (native.is_dialog() && std::ranges::count_if(windows, may_own) == 1)
      window.owner = std::ranges::find_if(windows, may_own)->id;
    targets.push_back({client, std::move(window), toolkit, language, frame.object});
  }
  return targets;
}

Result<std::vector<Target>> Desk::list_native(const Deadline& deadline) {
  std::set<int> on_x;
  if (x_) {
    TRY(on_x, x11::processes_with_windows(*x_, deadline));
  }
  ENSURE(connect_registry(deadline));
  TRY(const auto windows, minding_registry(natives_.list(*registry_, on_x, deadline)));
  return describe(windows);
}

Result<std::vector<Target>> Desk::native_windows_of(int pid, const Deadline& deadline) {
  ENSURE(connect_registry(deadline));
  TRY(const auto windows, minding_registry(natives_.of_process(*registry_, pid, deadline)));
  return describe(windows);
}

}  // namespace offstage::desktop
