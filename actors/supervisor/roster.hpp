#pragma once

#include <functional>
#include <list>
#include <map>
#include <set>

#include "messages/protocol/supervisor.hpp"
#include "platform/ports/surface.hpp"

namespace offstage {

/// All that the supervisor knows of one session.
struct Seat {
  SessionInfo info;
  SessionSpec spec;
  /// The client whose call it last reported on.
  ClientId client{};
  /// Set while it holds a slot.
  SessionActor actor;
  std::optional<Sponsorship> sponsorship;
  /// The actor whose exit ends it.
  caf::actor_addr holder;
  /// Set while it is queued: answers the task that waits for it.
  std::function<void(Result<OpenedSession>)> admit;
  /// Set once it has ended.
  std::optional<Ending> ending;
  /// The person stopped it, so its caller may not start again.
  bool barred = false;
  /// The surfaces whose owners have yet to clean up after it, and those on which something remains.
  std::set<SurfaceKind> visited;
  std::map<SurfaceKind, Remains> remains;
  /// The window on the person's desktop that it has reserved, and until when.
  std::optional<std::pair<WindowId, Clock::time_point>> lease;

  /// It has ended, and every owner has cleaned up.
  bool settled() const { return ending && visited.empty(); }
  bool has_unsaved_work() const;

  /// Brings `info` into line with the rest.
  void refresh(bool waits_for_approval);
};

/// The sessions, oldest first.
class Roster {
 public:
  Seat& add(SessionId id, SessionSpec spec);
  void remove(const SessionId& id);

  Seat* find(const SessionId& id);
  /// The session with this id, or else the latest with this name.
  Seat* find(std::string_view id_or_name);
  Result<Seat*> require(std::string_view id_or_name);

  /// The stopped session, a parent, a child or a sibling, that keeps the same caller from starting this one.
  const Seat* barring(const SessionSpec& spec) const;

  int queued() const;

  /// Reserves a window for a session's input, in place of its last.
  Result<> lease(const SessionId& id, WindowId window, Clock::time_point now);

  /// The oldest finished session, if there are too many and nothing depends on it.
  std::optional<SessionId> surplus() const;

  auto begin() { return seats_.begin(); }
  auto end() { return seats_.end(); }

 private:
  std::list<Seat> seats_;
};

}  // namespace offstage
