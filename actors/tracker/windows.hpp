#pragma once

#include <map>
#include <memory>
#include <vector>

#include "actors/tracker/screen_guard.hpp"
#include "messages/protocol/crew.hpp"
#include "platform/ports/surface.hpp"

namespace offstage {

/// Which windows a session can see, and which of them it is working in.
class Windows {
 public:
  /// What a look at one surface's list found.
  struct Turnover {
    std::vector<Window> opened;
    std::vector<Window> closed;
  };

  void connect(SurfaceKind surface, std::shared_ptr<Reader> reader) { readers_[surface] = std::move(reader); }
  bool connected(SurfaceKind surface) const { return readers_.contains(surface); }
  Reader& reader(SurfaceKind surface) const { return *readers_.at(surface); }

  /// The windows that the caller may know of.
  Result<std::vector<Window>> list(const CallContext& context, SurfaceKind surface) const;
  Result<std::vector<Window>> list(const CallContext& context) const;

  /// As much of a window's tree as the caller may know. Every tree is read through this.
  Result<Tree> read(const CallContext& context, const Window& window, const Query& query) const {
    return guard_.read(context, reader(window.surface), window, query);
  }

  Result<std::optional<Window>> find(const CallContext& context, const WindowName& name) const;

  /// The window as it is now, or `no_window` with what became of it.
  Result<Window> find(const CallContext& context, WindowId id) const;

  /// The window that a call with no `windowID` means: the current one, or the modal dialog that covers it.
  Result<Window> find_default(const CallContext& context) const;

  /// The modal dialog that keeps input from a window, according to the latest list.
  std::optional<Window> dialog_over(const Window& window) const;

  const std::optional<Window>& current() const { return current_; }
  void use(const Window& window);

  /// The windows of the current one's application that have opened or closed since the last call.
  Result<Turnover> take_turnover(const CallContext& context);

  /// Leaves the current window, which has closed, for its owner or else the open window that was used last.
  /// False if there is none.
  bool fall_back();

 private:
  std::map<SurfaceKind, std::shared_ptr<Reader>> readers_;
  mutable ScreenGuard guard_;
  /// The latest list of each surface, and the one that `take_turnover` last saw.
  mutable std::map<SurfaceKind, std::vector<Window>> latest_;
  std::map<SurfaceKind, std::vector<Window>> compared_;
  /// The windows that have been used, the latest last. Closed ones stay, to explain a `no_window`.
  std::vector<Window> used_;
  std::optional<Window> current_;
};

}  // namespace offstage
