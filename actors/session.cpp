#include "actors/session.hpp"

#include <deque>

#include "actors/session/takeover.hpp"
#include "actors/support/limits.hpp"

namespace offstage {
namespace {

constexpr std::size_t longest_queue = 256;

class Session {
 public:
  static constexpr auto idle_limit = limits::idle_session;

  Session(SessionActor::pointer self, const SharedPorts& ports, SupervisorActor supervisor,
          SessionStart start)
      : self_{self},
        lasts_as_task_{start.spec.kind == SessionKind::task},
        crew_{self, ports, std::move(supervisor), start},
        takeover_{crew_, ports->settings, std::move(start.spec.caller), lasts_as_task_} {
    // Whether it is Stop or a child's crash, an exit signal ends the session.
    self->set_exit_handler([this](const caf::exit_msg& exit) { end(ending_of(exit.reason)); });
  }

  /// A child's exit signal waits behind its mailbox, and a port may be blocking, so the token goes first.
  ~Session() {
    for (Pending& pending : calls_) {
      pending.call.cancel.request_stop();
      reply(pending.promise, ToolResult::of(ended_early(why_ended_, crew_.progress())));
    }
  }

  void handle(msg::CallTool call, const Promise<msg::CallTool>& promise) {
    if (calls_.size() == longest_queue) {
      return reply(promise, fail(ErrorCode::busy, "the session already has {} calls waiting", longest_queue));
    }
    calls_.push_back({std::move(call), promise});
    if (serving_.running()) return;
    serving_ = serve();
    serving_.start();
  }

  void handle(msg::ShowStatus show) { crew_.show_status(std::move(show.status)); }

  void handle(msg::Watch watch) { self_->send(crew_.capture, std::move(watch)); }

  void handle(msg::TakeOver change, const Promise<msg::TakeOver>& promise) {
    takeover_.handle(change, promise);
  }

  void handle(msg::ByHand by_hand, const Promise<msg::ByHand>& promise) {
    takeover_.handle(std::move(by_hand), promise);
  }

  void handle(msg::ListControls list, Promise<msg::ListControls> promise) {
    promise.delegate(crew_.tracker, list);
  }

  void handle(msg::ShowEvidence show, Promise<msg::ShowEvidence> promise) {
    promise.delegate(crew_.tracker, msg::GetEvidence{takeover_.context(), show.kind});
  }

  void on_idle() {
    if (calls_.empty() && !lasts_as_task_ && !crew_.progress().taken_over) {
      end({SessionState::done, fmt::format("it was idle for {} minutes", idle_limit.count())});
    }
  }

 private:
  struct Pending {
    msg::CallTool call;
    Promise<msg::CallTool> promise;
  };

  Job<> serve() {
    while (!calls_.empty()) {
      auto result = co_await takeover_.run(calls_.front().call);
      reply(calls_.front().promise, std::move(result));
      calls_.pop_front();
    }
    co_return {};
  }

  void end(const Ending& ending) {
    why_ended_ = ending.why;
    self_->quit(exit_reason(ending));
  }

  SessionActor::pointer self_;
  bool lasts_as_task_;
  std::string why_ended_ = "a part of it failed";
  Crew crew_;
  Takeover takeover_;
  std::deque<Pending> calls_;
  Job<> serving_;
};

}  // namespace

SessionActor spawn_session(caf::actor_system& system, SharedPorts ports, SupervisorActor supervisor,
                           SessionStart start) {
  return spawn_actor<SessionActor, Session>(system, Thread::shared, std::move(ports), std::move(supervisor),
                                            std::move(start));
}

}  // namespace offstage
