#include "platform/desktop/desk.hpp"

#include <algorithm>

#include "platform/desktop/pairing.hpp"
#include "platform/desktop/routes.hpp"
#include "platform/x11/addressed.hpp"

namespace offstage::desktop {
namespace {

using namespace std::chrono_literals;

/// A program's window goes a moment before the program does.
constexpr auto exit_limit = 200ms;
constexpr auto switching_limit = 1s;

bool names_compositor(const Environment& environment) { return !environment.get("WAYLAND_DISPLAY").empty(); }

}  // namespace

Result<std::unique_ptr<Desk>> Desk::open(std::shared_ptr<Stage> stage, const Deadline& deadline) {
  auto x = x11::Connection::open(stage->environment.variables, deadline);
  const bool does_without =
      !x && x.error().code == ErrorCode::unavailable && names_compositor(stage->environment);
  if (!x && !does_without) return failure(x);
  return std::make_unique<Desk>(std::move(stage), x ? std::move(*x) : nullptr);
}

Desk::Desk(std::shared_ptr<Stage> stage, std::unique_ptr<x11::Connection> x)
    : stage_{std::move(stage)}, x_{std::move(x)} {
  if (!x_) return;
  stage_->has_x = true;
  watch_.emplace(*x_);
  pixels_.emplace(*x_);
}

bool Desk::on_wayland() const {
  return names_compositor(stage_->environment) || x_->server() != x11::Server::ordinary;
}

Desk::~Desk() {
  const xcb_window_t suggested = stage_->suggested.exchange(0);
  const Deadline deadline = Deadline::after(exit_limit);
  if (!x_ || suggested == 0 || x11::active_window(*x_, deadline) == suggested) return;
  x11::address_focus(*x_, suggested, false);
  std::ignore = x_->sync(deadline);
}

Result<> Desk::suggest_focus(const Target& target, const Deadline& deadline) {
  if (target.native()) return {};
  const xcb_window_t window = target.client.id;
  if (stage_->kind != SurfaceKind::desktop) ENSURE(x11::activate(*x_, window, deadline));
  TRY(const xcb_window_t active, x11::active_window(*x_, deadline));
  xcb_window_t doubted = window;
  const bool in_doubt = stage_->focus_in_doubt.compare_exchange_strong(doubted, 0);
  if (active == window && !in_doubt) return {};
  if (active != window) {
    // Qt has one focus for all its windows, so this would take it from the person's.
    if (atspi::is_qt(target.toolkit) && x11::same_maker(*x_, active, window)) return {};
    const xcb_window_t earlier = stage_->suggested.exchange(window);
    if (earlier != 0 && earlier != window && earlier != active) x11::address_focus(*x_, earlier, false);
  }
  if (in_doubt) x11::address_focus(*x_, window, false);
  x11::address_focus(*x_, window, true);
  ENSURE(watch_->ping(target.client, deadline));
  // Input goes by another connection, and must not overtake this.
  return x_->sync(deadline);
}

bool Desk::in_background() const {
  if (stage_->kind != SurfaceKind::desktop) return false;
  // Wayland lets no program raise a window or move the pointer.
  if (on_wayland() || !stage_->settings) return true;
  const auto settings = stage_->settings();
  return !settings || (*settings)->desktop.mode == DesktopMode::background;
}

const Identity& Desk::identify(int pid, std::optional<std::vector<Entry>>& entries) {
  if (const auto known = identities_.find(pid); known != identities_.end()) return known->second;
  if (!entries) entries = load_entries(stage_->environment);
  return identities_[pid] = {
             app_of(pid, *entries, stage_->launcher->entry_of(pid), stage_->environment.variables),
             toolkit_of(pid), language_of(pid)};
}

Result<std::vector<Target>> Desk::describe(std::span<const xcb_window_t> ids, const Deadline& deadline) {
  if (stage_->ended) return fail(ErrorCode::stopped, "the session has left this desktop");
  x11::Property active{*x_, x_->root(), "_NET_ACTIVE_WINDOW"};
  TRY(auto clients, x11::describe(*x_, ids, deadline));
  TRY(const xcb_window_t front, active.number(deadline));
  x_->dispatch();

  std::optional<std::vector<Entry>> entries;
  std::vector<Target> targets;
  for (x11::Client& client : clients) {
    const int pid = client.pid;
    if (client.furniture || pid == 0) continue;
    const auto& [app, toolkit, language] = identify(pid, entries);
    Window window{{pid, client.id}, stage_->kind, app,          client.title,      {},
                  client.bounds,    {},           client.modal, client.id == front};
    if (stage_->kind == SurfaceKind::desktop) {
      window.lacks = lacks_of({.toolkit = toolkit,
                               .background = in_background(),
                               .viewable = client.viewable,
                               .reach = reach_on(x_->server())});
    }
    if (client.owner != 0 && client.owner != x_->root()) {
      TRY(const int owner, x11::pid_of(*x_, client.owner, deadline));
      window.owner = WindowId{owner, client.owner};
    }
    targets.push_back({std::move(client), std::move(window), toolkit, language});
  }
  return targets;
}

Result<std::vector<Target>> Desk::list(const Deadline& deadline) {
  TRY(auto targets, list_on_x(deadline));
  if (on_wayland()) {
    auto natives = list_native(deadline);
    // With no accessibility bus there are no native windows to be had, but the others are still of use.
    if (!natives && (targets.empty() || natives.error().code != ErrorCode::unavailable)) return natives;
    if (natives) std::ranges::move(*natives, std::back_inserter(targets));
  }
  const auto none_has = [&targets](const auto& part, const auto& value) {
    return std::ranges::count(targets, value, part) == 0;
  };
  std::erase_if(accessibles_, [&](const auto& entry) {
    return none_has([](const Target& one) { return one.window.id; }, entry.first);
  });
  std::erase_if(identities_, [&](const auto& entry) {
    return none_has([](const Target& one) { return one.client.pid; }, entry.first);
  });
  return targets;
}

Result<std::vector<Target>> Desk::list_on_x(const Deadline& deadline) {
  if (!x_) return std::vector<Target>{};
  TRY(const auto ids, x11::client_ids(*x_, deadline));
  TRY(auto targets, describe(ids, deadline));
  // Qt gives a dialog with no parent a hidden window as its owner.
  for (Target& target : targets) {
    if (std::ranges::count(ids, target.client.owner) == 0) target.window.owner.reset();
  }
  return targets;
}

Result<Target> Desk::find(WindowId id, const Deadline& deadline) {
  if (is_native(id) && on_wayland()) {
    TRY(auto targets, native_windows_of(id.pid, deadline));
    const auto found = std::ranges::find(targets, id, [](const Target& one) { return one.window.id; });
    if (found != targets.end()) return std::move(*found);
  }
  if (is_native(id) || !x_) return gone(id, deadline);
  TRY(const auto ids, x11::client_ids(*x_, deadline));
  const auto listed = std::ranges::find(ids, id.number);
  if (listed == ids.end()) return gone(id, deadline);
  TRY(auto found, describe({listed, 1}, deadline));
  if (found.empty() || found.front().window.id != id) return gone(id, deadline);
  if (std::ranges::count(ids, found.front().client.owner) == 0) found.front().window.owner.reset();
  return std::move(found.front());
}

tl::unexpected<Error> Desk::gone(WindowId id, const Deadline& deadline) {
  std::optional<posix::ExitStatus> status;
  if (stage_->kind != SurfaceKind::desktop) {
    const auto others = list(deadline).value_or(std::vector<Target>{});
    const bool last = std::ranges::none_of(
        others, [id](const Target& other) { return other.client.pid == id.pid && other.window.id != id; });
    status = stage_->launcher->status_of(id.pid, deadline.within(last ? exit_limit : 0ms));
  }
  return fail(ErrorCode::no_window, "the window {} has closed{}; list_windows shows what is open",
              to_string(id), status ? ", and its program " + to_string(*status) : "");
}

Result<std::vector<x11::TopLevel>> Desk::popups_of(const Target& target, const Deadline& deadline) const {
  if (target.native()) return std::vector<x11::TopLevel>{};
  return x11::popups_of(*x_, target.client, deadline);
}

tl::unexpected<Error> no_native_pixels() {
  return fail(
      ErrorCode::no_route,
      "Wayland shows no program the screen or another's window; use read_screen_ax, or have the person "
      "save and close the document, and open it on the private desktop");
}

Result<Image> Desk::grab(const Target& target, const Deadline& deadline) {
  if (target.native()) return no_native_pixels();
  TRY(const xcb_window_t frame, watch_->follow(target.client, deadline));
  // Until it has painted, a window that was covered holds the pixels of what covered it.
  if (painted_ != target.window.id) {
    TRY(const bool answered, watch_->ping(target.client, deadline));
    if (!answered)
      return fail(ErrorCode::not_responding, "the application does not answer; it may be busy or frozen");
    painted_ = target.window.id;
  }
  return pixels_->of_window(target.client, frame, deadline);
}

/// Qt and browsers look at this when they start. The person's permission to read their windows covers it.
Result<> Desk::switch_on(const std::string& session_bus, const Deadline& deadline) {
  if (stage_->kind != SurfaceKind::desktop || !stage_->settings || session_bus.empty()) return {};
  TRY(const SharedSettings settings, stage_->settings());
  if (!settings->permissions.accessibility) return {};
  TRY(const bool on, atspi::is_switched_on(session_bus, deadline));
  return on ? Result<>{} : atspi::switch_on(session_bus, deadline);
}

Result<> Desk::connect_registry(const Deadline& deadline) {
  if (stage_->ended) return fail(ErrorCode::stopped, "the session has left this desktop");
  if (registry_) return {};
  const std::string session = stage_->environment.get("DBUS_SESSION_BUS_ADDRESS");
  // The accessibility bus may still be found, and work, without the session's.
  std::ignore = switch_on(session, deadline.within(switching_limit));
  std::string address = stage_->environment.get("AT_SPI_BUS_ADDRESS");
  if (address.empty() && x_) {
    TRY(address, x11::Property(*x_, x_->root(), "AT_SPI_BUS").text(deadline));
  }
  if (auto registry = atspi::Registry::open(address)) {
    registry_ = std::move(*registry);
    return {};
  }
  if (session.empty()) {
    return fail(ErrorCode::unavailable,
                "the desktop has no accessibility bus, and DBUS_SESSION_BUS_ADDRESS is not set");
  }
  TRY(address, atspi::find_address(session, deadline));
  TRY(registry_, atspi::Registry::open(address));
  return {};
}

Result<std::optional<atspi::Source>> Desk::source(const Target& target, const Deadline& deadline) {
  if (target.toolkit == Toolkit::tk || target.toolkit == Toolkit::xterm) return std::nullopt;
  ENSURE(connect_registry(deadline));
  TRY(const auto application, minding_registry(registry_->find(target.client.pid, deadline)));
  if (!application) return std::nullopt;
  const auto [known, first] = accessibles_.try_emplace(target.window.id, target.accessible);
  // Chromium builds a page's tree only once someone has asked for attributes.
  if (first && target.native()) application->bus->call(target.accessible, atspi::accessible::attributes, {});
  return pair_window(*application, target, known->second, deadline);
}

}  // namespace offstage::desktop
