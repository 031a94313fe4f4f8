#pragma once

#include "platform/atspi/registry.hpp"
#include "platform/desktop/identity.hpp"
#include "platform/desktop/stage.hpp"
#include "platform/x11/watch.hpp"

namespace offstage::desktop {

/// A window, as the display and the system describe it just now.
struct Target {
  x11::Client client;
  Window window;
  Toolkit toolkit = Toolkit::other;
  std::string language;
};

/// One handle's own connections to a desktop, and what it has learnt through them.
class Desk {
 public:
  static Result<std::unique_ptr<Desk>> open(std::shared_ptr<Stage> stage, const Deadline& deadline);

  Desk(std::shared_ptr<Stage> stage, std::unique_ptr<x11::Connection> x)
      : stage_{std::move(stage)}, x_{std::move(x)}, watch_{*x_} {}
  ~Desk();

  Stage& stage() const { return *stage_; }
  x11::Connection& x() const { return *x_; }
  x11::Watch& watch() { return watch_; }

  /// Whether input must leave the person's focus, pointer and windows alone.
  bool in_background() const;

  /// Oldest first. It asks no application.
  Result<std::vector<Target>> list(const Deadline& deadline);

  Result<Target> find(WindowId id, const Deadline& deadline);

  /// The window's accessible side; nothing if it has none.
  Result<std::optional<atspi::Source>> source(const Target& target, const Deadline& deadline);

  /// Makes a window that does not have the focus believe that it has, until this is destroyed. The display's
  /// focus stays where it is.
  Result<> suggest_focus(const Target& target, const Deadline& deadline);

  /// See `Registry::note_action`.
  void note_action(const Target& target) { registry_->note_action(target.client.pid); }

  /// `result`, unless it failed because the window has gone, in which case that is the error.
  template <class T>
  Result<T> explained(WindowId id, Result<T> result, const Deadline& deadline) {
    if (!result && result.error().code == ErrorCode::no_window) return gone(id, deadline);
    return result;
  }

 private:
  Result<std::vector<Target>> describe(std::span<const xcb_window_t> ids, const Deadline& deadline);
  Result<> connect_registry(const Deadline& deadline);
  tl::unexpected<Error> gone(WindowId id, const Deadline& deadline);

  std::shared_ptr<Stage> stage_;
  std::unique_ptr<x11::Connection> x_;
  x11::Watch watch_;
  std::optional<atspi::Registry> registry_;
  std::map<int, Identity> identities_;
  std::map<xcb_window_t, atspi::Object> accessibles_;
};

}  // namespace offstage::desktop
