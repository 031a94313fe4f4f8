#pragma once

#include <chrono>
#include <deque>
#include <optional>
#include <string>

#include "messages/model/environment.hpp"
#include "messages/model/error.hpp"
#include "messages/model/ids.hpp"
#include "messages/model/target.hpp"
#include "messages/model/window.hpp"
#include "messages/settings/settings.hpp"

namespace offstage {

/// Names a front end's connection, so that it hears of its own calls and can be asked about them.
enum class ClientId : std::uint64_t {};  // NOLINT(performance-enum-size): a number, not a set of names

/// On whose behalf a call is made.
struct Caller {
  ClientId client{};
  /// A key of `Settings::agents`.
  std::string agent = "default";
  /// Whether what the caller reads stays on this machine. Unset: as its agent's settings say.
  std::optional<bool> local;
  /// Replaces `policy.preset`.
  std::optional<Preset> preset;
  Environment environment;
  /// The person has approved the workflow that makes the call, which answers what a lasting approval could.
  bool workflow_approved = false;
};

enum class SessionKind : std::uint8_t {
  /// Outlives its callers, and is found again by its name.
  named,
  /// Like `named`, but ends with the actor that opened it.
  connection,
  /// Lasts as long as the actor that opened it, and waits in the queue for a slot.
  task,
};

struct SessionSpec {
  SessionKind kind = SessionKind::named;
  /// A name, or the id of a session to resume.
  std::string name;
  std::string goal;
  /// The window to use until the session opens or names another.
  std::optional<WindowName> window;
  Caller caller;
  /// For a task: the name of the session whose caller handed it over. The two share a lease and a Stop.
  std::string parent;
  /// Where it is to run: a node's name or `any`. Empty: here.
  std::string node;
};

enum class SessionState : std::uint8_t {
  queued,
  running,
  waiting_approval,
  taken_over,
  done,
  needs_attention,
  stopped,
};

/// What a session says of its own work.
struct Progress {
  /// What it is doing, in a few words.
  std::string status;
  std::optional<Window> window;
  /// How many actions were sent, and the last few of them.
  int actions = 0;
  std::deque<std::string> last_actions;
  /// A session that takes this one's place counts on from here, so that an old ref names nothing new.
  Ref last_ref;
  /// Where it last aimed an action, and in which window.
  std::optional<std::pair<WindowId, Point>> pointer;
  /// The person has control.
  bool taken_over = false;

  void count_action(std::string description);

  /// What was done, for a caller whose work was cut short.
  std::string summary() const;
};

struct SessionInfo {
  SessionId id;
  std::string name;
  std::string agent;
  std::string goal;
  SessionState state = SessionState::queued;
  Progress progress;
  /// Windows that would not close are kept for it.
  bool unsaved_work = false;
  /// Its actions in the browser are approved without asking.
  bool autopilot = false;
  /// The node that it runs on. Empty: this one.
  std::string node;
};

/// What a caller is told about a session that ended, for the reason `why`, before its work did.
Error ended_early(std::string_view why, const Progress& progress);

}  // namespace offstage
