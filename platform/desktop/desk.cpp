#include "platform/desktop/desk.hpp"

#include <algorithm>

#include "platform/desktop/pairing.hpp"
#include "platform/x11/addressed.hpp"

namespace offstage::desktop {
namespace {

using namespace std::chrono_literals;

/// A program's window goes a moment before the program does.
constexpr auto exit_limit = 200ms;

}  // namespace

Result<std::unique_ptr<Desk>> Desk::open(std::shared_ptr<Stage> stage, const Deadline& deadline) {
  TRY(auto x, x11::Connection::open(stage->environment.variables, deadline));
  return std::make_unique<Desk>(std::move(stage), std::move(x));
}

Desk::~Desk() {
  const xcb_window_t suggested = stage_->suggested.exchange(0);
  const Deadline deadline = Deadline::after(exit_limit);
  if (suggested == 0 || x11::active_window(*x_, deadline) == suggested) return;
  x11::address_focus(*x_, suggested, false);
  std::ignore = x_->sync(deadline);
}

Result<> Desk::suggest_focus(const Target& target, const Deadline& deadline) {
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
  ENSURE(watch_.ping(target.client, deadline));
  // Input goes by another connection, and must not overtake this.
  return x_->sync(deadline);
}

bool Desk::in_background() const {
  if (stage_->kind != SurfaceKind::desktop) return false;
  const auto settings = stage_->settings();
  return !settings || (*settings)->desktop.mode == DesktopMode::background;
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
    if (!identities_.contains(pid)) {
      if (!entries) entries = load_entries(stage_->environment);
      identities_[pid] = {
          app_of(pid, *entries, stage_->launcher->entry_of(pid), stage_->environment.variables),
          toolkit_of(pid), language_of(pid)};
    }
    const auto& [app, toolkit, language] = identities_[pid];
    Window window{{pid, client.id}, stage_->kind, app,          client.title,      {},
                  client.bounds,    {},           client.modal, client.id == front};
    if (client.owner != 0 && client.owner != x_->root()) {
      TRY(const int owner, x11::pid_of(*x_, client.owner, deadline));
      window.owner = WindowId{owner, client.owner};
    }
    targets.push_back({std::move(client), std::move(window), toolkit, language});
  }
  return targets;
}

Result<std::vector<Target>> Desk::list(const Deadline& deadline) {
  TRY(const auto ids, x11::client_ids(*x_, deadline));
  TRY(auto targets, describe(ids, deadline));
  std::erase_if(accessibles_,
                [&ids](const auto& entry) { return std::ranges::count(ids, entry.first) == 0; });
  std::erase_if(identities_, [&targets](const auto& entry) {
    return std::ranges::none_of(targets,
                                [&entry](const Target& one) { return one.client.pid == entry.first; });
  });
  // Qt gives a dialog with no parent a hidden window as its owner.
  for (Target& target : targets) {
    if (std::ranges::count(ids, target.client.owner) == 0) target.window.owner.reset();
  }
  return targets;
}

Result<Target> Desk::find(WindowId id, const Deadline& deadline) {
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

Result<> Desk::connect_registry(const Deadline& deadline) {
  std::string address = stage_->environment.get("AT_SPI_BUS_ADDRESS");
  if (address.empty()) {
    TRY(address, x11::Property(*x_, x_->root(), "AT_SPI_BUS").text(deadline));
  }
  if (auto registry = atspi::Registry::open(address)) {
    registry_ = std::move(*registry);
    return {};
  }
  const std::string session = stage_->environment.get("DBUS_SESSION_BUS_ADDRESS");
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
  if (!registry_) ENSURE(connect_registry(deadline));
  const auto application = registry_->find(target.client.pid, deadline);
  if (!application) {
    if (application.error().code == ErrorCode::unavailable) registry_.reset();
    return failure(application);
  }
  if (!*application) return std::nullopt;
  return pair_window(**application, target, accessibles_[target.client.id], deadline);
}

}  // namespace offstage::desktop
