#include "actors/supervisor.hpp"

#include <algorithm>

#include "actors/supervisor/lifecycles.hpp"
#include "messages/text/text.hpp"

namespace offstage {
namespace {

class Supervisor {
 public:
  Supervisor(SupervisorActor::pointer self, SharedPorts ports)
      : self_{self},
        desk_{self, audience_, ports->policy},
        lifecycles_{self, std::move(ports), roster_, audience_, desk_} {
    self->set_down_handler([this](const caf::down_msg& down) {
      audience_.remove(down.source);
      lifecycles_.on_down(down);
    });
  }

  void handle(msg::Open request, const Promise<msg::Open>& promise) {
    open(std::move(request), sender_of(promise),
         [promise](Result<OpenedSession> opened) { reply(promise, std::move(opened)); });
  }

  void handle(msg::CallIn request, const Promise<msg::CallIn>& promise) {
    open({std::move(request.spec)}, sender_of(promise),
         [this, promise, call = std::move(request.call)](Result<OpenedSession> opened) mutable {
           if (!opened) return reply(promise, failure(opened));
           request_then(self_, opened->actor, std::move(call),
                        [promise, note = opened->note](Result<ToolResult> result) {
                          if (result && !note.empty()) result->text += "\n" + note;
                          reply(promise, std::move(result));
                        });
         });
  }

  void handle(const msg::Finish& finish, const Promise<msg::Finish>& promise) {
    // A task that ends must not close the windows in which the person is working.
    lifecycles_.when(
        [this, id = finish.session] {
          const Seat* seat = roster_.find(id);
          return seat == nullptr || !seat->info.progress.taken_over;
        },
        [this, finish] {
          if (Seat* seat = roster_.find(finish.session)) lifecycles_.end(*seat, finish.ending);
        });
    once_settled(finish.session, [promise](Result<Seat*> seat) {
      reply(promise, seat.map([](const Seat* settled) { return settled->info; }));
    });
  }

  void handle(const msg::Stop& stop, const Promise<msg::Stop>& promise) {
    const Result<Seat*> only = stop.session ? roster_.require(*stop.session) : nullptr;
    if (!only) return reply(promise, failure(only));
    std::set<SessionId> stopped;
    for (Seat& seat : roster_) {
      if (seat.ending || (*only != nullptr && *only != &seat)) continue;
      // Another node's session is never started again under its id.
      seat.barred = !seat.sponsorship && (seat.spec.kind != SessionKind::task || !seat.spec.parent.empty());
      stopped.insert(seat.info.id);
      lifecycles_.end(seat, {SessionState::stopped, "the person stopped it"});
    }
    const auto runs = [stopped](const Seat& seat) { return stopped.contains(seat.info.id) && seat.actor; };
    lifecycles_.when(
        [this, runs] { return std::ranges::none_of(roster_, runs); },
        [this, stopped, promise] {
          auto sessions = handle(msg::GetStatus{}).value();
          std::erase_if(sessions, [&](const SessionInfo& session) { return !stopped.contains(session.id); });
          reply(promise, std::move(sessions));
        });
  }

  void handle(const msg::Dismiss& dismiss, const Promise<msg::Dismiss>& promise) {
    const auto found = roster_.require(dismiss.session);
    if (!found) return reply(promise, failure(found));
    if (!(*found)->ending) {
      return reply(promise, fail(ErrorCode::busy, "the session {} has not ended. Stop it first.",
                                 quote(dismiss.session)));
    }
    once_settled((*found)->info.id, [this, promise](Result<Seat*> kept) {
      if (!kept) return reply(promise, failure(kept));
      lifecycles_.discard(**kept);
      once_settled((*kept)->info.id, [this, promise](Result<Seat*> seat) {
        reply(promise, seat.map([this](const Seat* empty) { lifecycles_.forget(empty->info.id); }));
      });
    });
  }

  ReplyTo<msg::Reach> handle(const msg::Reach& reach) {
    TRY(const Seat* seat, roster_.require(reach.session));
    if (seat->actor) return OpenedSession{seat->info.id, seat->actor};
    return fail(ErrorCode::stopped, "the session {} is not running", quote(reach.session));
  }

  ReplyTo<msg::GetStatus> handle(msg::GetStatus /*get*/) {
    std::vector<SessionInfo> sessions;
    for (const Seat& seat : roster_) sessions.push_back(seat.info);
    return sessions;
  }

  ReplyTo<msg::GetApprovals> handle(msg::GetApprovals /*get*/) const {
    std::vector<ApprovalRequest> requests;
    for (Event& event : desk_.pending()) requests.push_back(std::get<ApprovalRequest>(std::move(event.what)));
    return requests;
  }

  Result<ApprovalId> handle(const msg::AddStanding& add) {
    return desk_.add_standing({lifecycles_.fresh_id()}, add.grant);
  }

  ReplyTo<msg::GetStanding> handle(msg::GetStanding /*get*/) {
    return desk_.standing([this](const SessionId& id) {
      const Seat* seat = roster_.find(id);
      return seat != nullptr && !seat->ending;
    });
  }

  Result<> handle(const msg::SetAutopilot& set) {
    TRY(Seat* const seat, roster_.require(set.session));
    if (seat->ending) return fail(ErrorCode::bad_request, "the session {} has ended", quote(set.session));
    if (seat->sponsorship)
      return fail(ErrorCode::bad_request, "that session's requests go to the coordinating node");
    seat->info.autopilot = set.on;
    if (set.on) desk_.engage_autopilot(seat->info.id);
    lifecycles_.announce(*seat);
    return {};
  }

  void handle(msg::Consult consult, Promise<msg::Consult> promise) {
    const Seat* seat = roster_.find(consult.question.request.session);
    if (seat != nullptr && seat->sponsorship) {
      promise.delegate(seat->sponsorship->sponsor, std::move(consult));
    } else {
      reply(promise, desk_.consult(consult.question, seat != nullptr && seat->info.autopilot));
    }
  }

  Result<> handle(const msg::Decide& decide) {
    TRY(const bool withdrawn, desk_.update_standing({decide.id}, decide.answer));
    if (withdrawn || close_request({decide.id}, decide.answer)) return {};
    Seat* seat = roster_.find(decide.id);
    if (seat != nullptr && decide.answer.approved && std::exchange(seat->barred, false)) return {};
    return fail(ErrorCode::bad_request, "no request {} is waiting. It may have been answered or withdrawn.",
                quote(decide.id));
  }

  Result<> handle(const msg::Subscribe& subscription) {
    if (audience_.add(subscription)) self_->monitor(subscription.subscriber);
    for (const Event& event : desk_.pending()) Audience::offer(subscription, event);
    return {};
  }

  void handle(msg::Shutdown shutdown, const Promise<msg::Shutdown>& promise) {
    // Work that is already kept refuses the shutdown before any running session is ended for nothing.
    if (const auto clear = check_no_work_lost(shutdown); !clear) return reply(promise, clear);
    ++shutdowns_;
    for (Seat& seat : roster_) lifecycles_.end(seat, {SessionState::stopped, std::string{shutdown_reason}});
    lifecycles_.when([this] { return std::ranges::all_of(roster_, &Seat::settled); },
                     [this, shutdown, promise] {
                       const auto clear = check_no_work_lost(shutdown);
                       reply(promise, clear);
                       if (clear) return self_->quit(caf::exit_reason::user_shutdown);
                       --shutdowns_;
                     });
  }

  void handle(const msg::Publish& publish) const { audience_.publish(publish.event); }

  void handle(msg::ReportProgress report) {
    Seat* seat = roster_.find(report.session);
    if (seat == nullptr) return;
    seat->client = report.client;
    const bool released = seat->info.progress.taken_over && !report.progress.taken_over;
    seat->info.progress = std::move(report.progress);
    lifecycles_.announce(*seat);
    if (released) lifecycles_.move_on();
  }

  void handle(msg::Ask ask, Promise<msg::Ask> promise) {
    Seat* seat = roster_.find(ask.question.request.session);
    if (seat != nullptr && seat->sponsorship) {
      promise.delegate(seat->sponsorship->sponsor, std::move(ask));
      return;
    }
    desk_.open({lifecycles_.fresh_id()}, std::move(ask), promise);
    if (seat != nullptr) lifecycles_.announce(*seat);
  }

  void handle(const msg::Withdraw& withdraw) { close_request(withdraw.id, tl::unexpected{withdraw.error}); }

  Result<> handle(const msg::Lease& lease) {
    return roster_.lease(lease.session, lease.window, self_->clock().now());
  }

  void handle(msg::Attach attach, Promise<msg::Attach> promise) {
    Seat* seat = roster_.find(attach.visit->session);
    if (seat == nullptr || !seat->actor) return reply(promise, actor_gone());
    const OwnerActor owner = lifecycles_.visit(*seat, attach.surface);
    promise.delegate(owner, std::move(attach));
  }

  void handle(const msg::Released& released) { lifecycles_.on_released(released); }

  void handle(msg::NodeChanged change) { lifecycles_.on_node(std::move(change)); }

  ReplyTo<msg::GetNodes> handle(msg::GetNodes /*get*/) const { return lifecycles_.nodes(); }

 private:
  void open(msg::Open request, const caf::actor_addr& holder, Lifecycles::Admit admit) {
    if (shutdowns_ > 0) return admit(fail(ErrorCode::stopped, "Offstage is shutting down"));
    lifecycles_.open(std::move(request), holder, std::move(admit));
  }

  void once_settled(const SessionId& id, const std::function<void(Result<Seat*>)>& then) {
    lifecycles_.when(
        [this, id] {
          const Seat* seat = roster_.find(id);
          return seat == nullptr || seat->settled();
        },
        [this, id, then] { then(roster_.require(id.text)); });
  }

  bool close_request(const ApprovalId& id, Result<Answer> answer) {
    const auto session = desk_.close(id, std::move(answer));
    if (Seat* seat = session ? roster_.find(*session) : nullptr) lifecycles_.announce(*seat);
    return session.has_value();
  }

  Result<> check_no_work_lost(msg::Shutdown shutdown) {
    const auto kept = std::ranges::find_if(roster_, &Seat::has_unsaved_work);
    if (shutdown.force || kept == roster_.end()) return {};
    return fail(
        ErrorCode::busy,
        "the session {} ({}) keeps a window with unsaved work. Resume it and save, dismiss it, or force the "
        "shutdown.",
        kept->info.id.text, quote(kept->info.name));
  }

  SupervisorActor::pointer self_;
  Audience audience_;
  Roster roster_;
  ApprovalDesk desk_;
  Lifecycles lifecycles_;
  int shutdowns_ = 0;
};

}  // namespace

SupervisorActor spawn_supervisor(caf::actor_system& system, Ports ports) {
  return spawn_actor<SupervisorActor, Supervisor>(system, Thread::shared,
                                                  std::make_shared<const Ports>(std::move(ports)));
}

}  // namespace offstage
