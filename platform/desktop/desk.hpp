#pragma once

#include "platform/atspi/registry.hpp"
#include "platform/desktop/identity.hpp"
#include "platform/desktop/native_windows.hpp"
#include "platform/desktop/stage.hpp"
#include "platform/x11/pixels.hpp"
#include "platform/x11/watch.hpp"

namespace offstage::desktop {

/// A window, as the display and the system describe it just now.
struct Target {
  x11::Client client;
  Window window;
  Toolkit toolkit = Toolkit::other;
  std::string language;
  /// A native window's frame.
  atspi::Object accessible;

  /// It is a Wayland window, which only accessibility reaches. Its client then has no id.
  bool native() const { return is_native(window.id); }
};

/// One handle's own connections to a desktop, and what it has learnt through them.
class Desk {
 public:
  static Result<std::unique_ptr<Desk>> open(std::shared_ptr<Stage> stage, const Deadline& deadline);

  Desk(std::shared_ptr<Stage> stage, std::unique_ptr<x11::Connection> x);
  ~Desk();

  Stage& stage() const { return *stage_; }

  /// A Wayland desktop may have no X server. These are for a window that is not native, which proves one.
  x11::Connection& x() const { return *x_; }
  x11::Watch& watch() { return *watch_; }

  bool on_wayland() const;

  /// Whether input must leave the person's focus, pointer and windows alone.
  bool in_background() const;

  /// Oldest first, with native windows after the others. Only for those does it ask applications.
  Result<std::vector<Target>> list(const Deadline& deadline);

  Result<Target> find(WindowId id, const Deadline& deadline);

  Result<std::vector<Target>> native_windows_of(int pid, const Deadline& deadline);

  /// The open menus and lists of the window's application, as far as the display tells of them.
  Result<std::vector<x11::TopLevel>> popups_of(const Target& target, const Deadline& deadline) const;

  /// The window's own pixels, covered or not.
  Result<Image> grab(const Target& target, const Deadline& deadline);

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
  const Identity& identify(int pid, std::optional<std::vector<Entry>>& entries);
  Result<std::vector<Target>> list_on_x(const Deadline& deadline);
  Result<> connect_registry(const Deadline& deadline);
  Result<> switch_on(const std::string& session_bus, const Deadline& deadline);

  /// Passes a result on, and lets go of a bus that has failed, so that the next call looks for a new one.
  template <class T>
  Result<T> minding_registry(Result<T> result) {
    if (!result && result.error().code == ErrorCode::unavailable) registry_.reset();
    return result;
  }

  // In desk_native.cpp
  std::vector<Target> describe(std::span<const NativeWindow> windows);
  Result<std::vector<Target>> list_native(const Deadline& deadline);

  tl::unexpected<Error> gone(WindowId id, const Deadline& deadline);

  std::shared_ptr<Stage> stage_;
  std::unique_ptr<x11::Connection> x_;
  std::optional<x11::Watch> watch_;
  std::optional<x11::Pixels> pixels_;
  WindowId painted_;
  NativeWindows natives_;
  std::optional<atspi::Registry> registry_;
  std::map<int, Identity> identities_;
  std::map<WindowId, atspi::Object> accessibles_;
};

/// The refusal to give the pixels of a native window.
tl::unexpected<Error> no_native_pixels();

}  // namespace offstage::desktop
