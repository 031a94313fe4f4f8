#pragma once

#include <map>

#include "actors/session.hpp"
#include "actors/support/job.hpp"
#include "messages/protocol/crew.hpp"

namespace offstage {

/// A session's linked children, and what every tool does with them.
class Crew {
 public:
  Crew(SessionActor::pointer self, SharedPorts ports, SupervisorActor boss, SessionStart start);

  /// Starts a call, with the settings as they are now. Fails if they are broken or do not let the caller in.
  Job<> begin(const msg::CallTool& call);
  const Context& context() const { return context_; }

  template <class Handle, Request M>
  auto ask(const Handle& child, M message) {
    return offstage::ask(self_, child, std::move(message));
  }

  /// Gives the children their ports on a surface, once.
  Job<> attach(SurfaceKind surface);

  /// The same, and again if the display that it had has died.
  Job<> attach_afresh(SurfaceKind surface);

  /// Attaches the person's desktop if the permissions let the caller see this much of it.
  Job<> attach_desktop(Sight sight);

  /// Attaches the desktop of the programs that `offstage exec` runs, if there is one.
  Job<> attach_exec();

  /// Finds the window that a call means, checks that the caller may see it, and makes it the current one.
  Job<Window> enter(std::optional<WindowName> name, std::optional<Ref> ref, Sight sight);

  /// The differences that the caller has not been told of.
  Job<std::string> take_report();

  /// From now on, hides the password or secret that an action enters.
  void note_entry(const Proposal& proposal);

  void record(FeedEntry::Kind kind, std::string text, std::string step = {});
  void show_status(std::string status);

  /// Tells the call's witness, if it has one, of a consequential action.
  Job<> foretell(std::string action);

  const SessionId& id() const { return start_.info.id; }
  const Ports& ports() const { return *ports_; }
  Progress& progress() { return start_.info.progress; }

  const SupervisorActor supervisor;
  const JournalActor journal;
  const TrackerActor tracker;
  const RouterActor router;
  const CaptureActor capture;
  const GateActor gate;

  /// Set while a sequence runs.
  SequencePosition position;

 private:
  ClientId client() const { return context_ ? context_->caller.client : start_.spec.caller.client; }

  SessionActor::pointer self_;
  SharedPorts ports_;
  SessionStart start_;
  Context context_;
  Veil veil_;
  /// With each, its `Handles::lost`.
  std::map<SurfaceKind, std::function<bool()>> attached_;
  msg::WitnessActor witness_;
};

}  // namespace offstage
