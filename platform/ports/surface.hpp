#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "messages/model/action.hpp"
#include "messages/model/deadline.hpp"
#include "messages/model/environment.hpp"
#include "messages/model/evidence.hpp"
#include "messages/model/hand.hpp"
#include "messages/model/ids.hpp"
#include "messages/model/live.hpp"
#include "messages/model/tree.hpp"
#include "platform/ports/settings_source.hpp"

// Every call here blocks, and waits only in a way that its deadline ends. It fails with `not_responding` when
// the deadline passes and with `stopped` when the token fires. Each handle is used by one actor, so from one
// thread at a time, and may outlive the visit that it was made for: its calls then fail.

namespace offstage {

/// What reading and sending have in common.
class Examiner {
 public:
  virtual ~Examiner() = default;

  /// What `intent`, which has a window, would act on now. Sends nothing and moves nothing. Fails with
  /// `no_window` or `stale_ref`. A disabled element is reported as it is, not as an error.
  virtual Result<Subject> examine(const Intent& intent, const Deadline& deadline) = 0;
};

enum class Activity : std::uint8_t { none, seen };

/// The window tracker's handle.
class Reader : public Examiner {
 public:
  /// The windows that the session may see here, oldest first. It never waits for an application.
  virtual Result<std::vector<Window>> windows(const Deadline& deadline) = 0;

  /// The window as it is now, never a stale copy. For a window that is gone it fails with `no_window`, and
  /// gives the exit status of a program that this surface started.
  virtual Result<Tree> read(WindowId window, const Query& query, const Deadline& deadline) = 0;

  /// Waits for a sign that the window, or the list of windows, has changed since the start of the last read
  /// of its view, and then for it to come to rest. Work that the last input started, such as a request or a
  /// short timer, counts as such a sign and is waited for; work that never ends is not. Gives `none` if
  /// `patience` passes with no sign. A sign is only a hint: the tracker reads and compares.
  virtual Result<Activity> await_activity(WindowId window, Duration patience, const Deadline& deadline) = 0;

  /// How long after input the window must stay the same before the action is called `unchanged`.
  virtual Duration patience(WindowId window) = 0;

  /// The elements of the last view whose words the window changed while it handled the last input. None of
  /// them is a clock that happened to tick. Only a surface that runs code inside its windows can know.
  virtual Result<std::vector<ElementKey>> answered(WindowId /*window*/, const Deadline& /*deadline*/) {
    return std::vector<ElementKey>{};
  }

  /// A text that stays the same only for as long as a read of the window would; empty if there is no telling.
  virtual Result<std::string> stamp(WindowId /*window*/, const Deadline& /*deadline*/) { return ""; }

  /// What the session's windows did since the last call.
  virtual std::vector<Notice> take_notices() { return {}; }

  /// A line for each record, already redacted, with text from pages quoted.
  virtual Result<std::vector<std::string>> evidence(EvidenceKind /*kind*/, const Deadline& /*deadline*/) {
    return std::vector<std::string>{};
  }

  /// A line for each call that a script could make to the window's application, safe to print.
  virtual Result<std::vector<std::string>> script_calls(WindowId /*window*/, const Deadline& /*deadline*/) {
    return fail(ErrorCode::bad_request, "script: is missing. In a tab it is JavaScript.");
  }
};

/// What came of trying one route.
struct Attempt {
  enum class Kind : std::uint8_t {
    /// Input was sent, so it may have landed and must not be sent again.
    sent,
    /// The route is known to have had no effect, so the next may be tried.
    no_effect,
  };

  Kind kind = Kind::sent;
  /// For `no_effect`: why. The last one explains a `no_route`.
  std::string reason;
  /// For `open_app` and `open_url`: the new window, once it can be read.
  std::optional<WindowId> opened;
  /// That window was there before: a running copy took the launch over.
  bool reused = false;
};

/// The input router's handle. `subject` is always what `examine` has just given; for `open_app` and
/// `open_url` it is only a description.
class Input : public Examiner {
 public:
  /// The routes that can deliver the intent without disturbing the person, best first. Sends nothing. Fails
  /// with `no_route`, `not_actionable` or `bad_request`, and the reason.
  virtual Result<std::vector<Route>> routes(const Intent& intent, const Subject& subject,
                                            const Deadline& deadline) = 0;

  /// Scrolls the element of a subject that `needs_reveal` into view.
  virtual Result<> reveal(const Intent& intent, const Deadline& deadline) = 0;

  /// Waits until the route would not get in the person's way. Fails with `no_route` and the reason if they
  /// stay busy for a few seconds.
  virtual Result<> await_turn(Route /*route*/, const Intent& /*intent*/, const Deadline& /*deadline*/) {
    return {};
  }

  /// Sends the input and returns without waiting for its effect. It checks the stop token before each batch,
  /// and leaves no key or button held. An error other than `stopped` or `not_responding` means that nothing
  /// was sent, unless its message says otherwise.
  virtual Result<Attempt> send(Route route, const Intent& intent, const Subject& subject,
                               const Deadline& deadline) = 0;

  /// Runs the script of a `run_script` intent to its end, and gives its raw result.
  virtual Result<std::string> run_script(const Intent& /*intent*/, const Subject& /*subject*/,
                                         const Deadline& /*deadline*/) {
    return fail(ErrorCode::no_route, "this window takes no scripts");
  }

  /// Sends the input of a person who has taken over, in order, and keeps no trace of it. Gives what the
  /// window then asks of them.
  virtual Result<std::optional<Prompt>> pass_on(WindowId /*window*/, std::span<const HandInput> /*inputs*/,
                                                const Deadline& /*deadline*/) {
    return fail(ErrorCode::no_route, "this window cannot be operated by hand from here");
  }
};

/// A source of live frames, which costs nothing while its window is still.
class Camera {
 public:
  virtual ~Camera() = default;

  /// Waits for the window to paint, and puts its newest pixels, as `bgrx` or `jpeg`, in place of `picture`.
  /// False if `patience` passes first. The first call does not wait for a change.
  virtual Result<bool> next(Picture& picture, Duration patience, const Deadline& deadline) = 0;
};

/// The capture stream's handle.
class Capture {
 public:
  virtual ~Capture() = default;

  /// The window's true pixels, covered or not. They come as `bgrx`, or in the `wanted` format if the surface
  /// has that at hand.
  virtual Result<Image> grab(WindowId window, ImageFormat wanted, const Deadline& deadline) = 0;

  /// The whole display as it looks, in the coordinates of `Window::bounds`.
  virtual Result<Image> grab_screen(const Deadline& deadline) = 0;

  /// A camera on a window or, with none, on all the display's windows. No viewer needs more than `size`
  /// pixels a side. Unlike every other call, this is made from another thread, at any time.
  virtual Result<std::unique_ptr<Camera>> open_camera(std::optional<WindowId> /*window*/, int /*size*/,
                                                      const Deadline& /*deadline*/) const {
    return fail(ErrorCode::unavailable, "This window has no live view");
  }
};

struct Handles {
  std::shared_ptr<Reader> reader;
  std::shared_ptr<Input> input;
  std::shared_ptr<Capture> capture;
  /// Whether what they lead to has died, so that attaching again would do better. It never blocks, and is for
  /// any thread.
  std::function<bool()> lost = [] { return false; };
};

/// One session's use of a surface.
struct Visit {
  SessionId session;
  /// A key of `Settings::agents`.
  std::string agent;
  Environment environment;
  SettingsSource settings;
  /// Replaces the session's status line, as with "reconnecting". Callable from any thread.
  std::function<void(std::string)> show_status;
};

enum class Disposal : std::uint8_t {
  /// Ask the session's own windows to close, and keep those that stay.
  keep_unsaved,
  discard,
};

/// What a session leaves behind on a surface.
enum class Remains : std::uint8_t {
  nothing,
  /// Windows that the settings keep until the session is dismissed.
  kept_windows,
  /// Windows that would not close.
  unsaved_work,
};

/// A place where windows live. One owner actor holds it and makes every call. The `desktop` and `browser`
/// surfaces serve all sessions; each `private` surface serves one. Destroying it ends all that it started,
/// but for applications on the person's own desktop.
class Surface {
 public:
  virtual ~Surface() = default;

  /// Starts what is not yet running. A session that left something behind gets it back.
  virtual Result<Handles> attach(const Visit& visit, const Deadline& deadline) = 0;

  /// Cleans up after a session, however it ended. If something remains, it is called again with `discard`
  /// when the session is dismissed.
  virtual Remains release(const SessionId& session, Disposal disposal) = 0;
};

/// The installed applications that a person could start from a menu.
using AppCatalog = std::function<std::vector<App>(const Environment&)>;

}  // namespace offstage
