#include "actors/remote_session.hpp"

#include <list>

#include "actors/cluster/correspondent.hpp"
#include "actors/journal.hpp"
#include "actors/support/limits.hpp"
#include "messages/policy/rules.hpp"
#include "messages/text/text.hpp"

namespace offstage {
namespace {

using RemoteActor = SessionActor::extend_with<PartyActor>;

/// Longer than the host takes to close a session's windows.
constexpr std::chrono::seconds ending_limit{20};

class RemoteSession {
 public:
  static constexpr auto idle_limit = limits::idle_session;

  RemoteSession(RemoteActor::pointer self, SharedPorts ports, SupervisorActor supervisor,
                const GatewayActor& gateway, SessionStart start)
      : self_{self},
        ports_{std::move(ports)},
        supervisor_{std::move(supervisor)},
        journal_{spawn_journal(self->system(), ports_, supervisor_, start.info)},
        box_{gateway, start.info.node, start.info.id},
        lasts_as_task_{start.spec.kind == SessionKind::task},
        caller_{std::move(start.spec.caller)},
        progress_{std::move(start.info.progress)} {
    self->link_to(journal_);
    self->attach_functor([held = journal_] { std::ignore = held; });
    self->set_exit_handler([this](const caf::exit_msg& exit) { ask_to_end(ending_of(exit.reason)); });
    self->monitor(gateway);
    self->set_down_handler([this](const caf::down_msg& /*gateway*/) { handle(msg::Severed{}); });
    self->send(gateway, msg::Enlist{box_.node, box_.session, caf::actor_cast<PartyActor>(self)});
    if (auto terms = terms_now()) {
      box_.post(wire::Start{start.info.name, start.info.goal, std::move(*terms), lasts_as_task_});
    } else {
      end({SessionState::needs_attention, terms.error().message});
    }
  }

  ~RemoteSession() {
    for (const auto& [ticket, question] : questions_) question.request_stop();
    for (const Pending& pending : calls_) {
      pending.cancel.request_stop();
      reply(pending.promise, ToolResult::of(ended_early(why_ended_, progress_)));
    }
  }

  void handle(msg::CallTool call, const Promise<msg::CallTool>& promise) {
    caller_ = std::move(call.caller);
    auto terms = terms_now();
    if (!terms) return reply(promise, ToolResult::of(terms.error()));
    const auto pending = calls_.insert(calls_.end(), {call.cancel, call.witness, promise});
    wire::Call sent{std::move(call.call),   std::move(*terms), caller_.workflow_approved,
                    call.image_format,      call.patience,     std::move(call.expect),
                    call.witness != nullptr};
    const auto answer = [this, pending](Result<ToolResult> result) { on_result(pending, std::move(result)); };
    waiting_.request(box_, std::move(sent), answer, call.cancel.get_token());
  }

  void handle(msg::ShowStatus show) const { box_.post(std::move(show)); }

  void handle(const msg::Watch& watch) {
    std::erase_if(viewers_, [](const auto& entry) { return entry.second.first.gone.stop_requested(); });
    const wire::Ticket ticket = waiting_.next_ticket();
    box_.post(wire::Watch{watch.viewer.size}, ticket);
    viewers_[ticket] = {watch.viewer, box_.cancel_on(watch.viewer.gone, ticket)};
  }

  /// The person's controls.
  template <Request M>
  void handle(M request, const Promise<M>& promise) {
    waiting_.relay(box_, std::move(request), promise);
  }

  void handle(wire::Parcel parcel) {
    if (waiting_.take_reply(parcel)) return;
    std::visit([&](auto& content) { take(content, parcel.ticket); }, parcel.content);
  }

  void handle(msg::Severed /*severed*/) {
    end({SessionState::needs_attention,
         fmt::format("the node {} was lost. Its last known step: {}", quote(box_.node), last_step_), true});
  }

  void on_idle() {
    if (calls_.empty() && !lasts_as_task_ && !progress_.taken_over)
      ask_to_end({SessionState::done, fmt::format("it was idle for {} minutes", idle_limit.count())});
  }

 private:
  struct Pending {
    std::stop_source cancel;
    msg::WitnessActor witness;
    Promise<msg::CallTool> promise;
  };

  Result<Terms> terms_now() const {
    TRY(const SharedSettings settings, ports_->settings());
    ENSURE(check_agent(*settings, caller_, Capability::computer_use));
    return terms_for(*settings, caller_);
  }

  void on_result(std::list<Pending>::iterator pending, Result<ToolResult> result) {
    const auto code = result ? result->code : result.error().code;
    // The session is ending. Its caller is told why once that is known.
    if (code == ErrorCode::stopped && !pending->cancel.stop_requested()) return;
    reply(pending->promise, std::move(result));
    calls_.erase(pending);
  }

  void take(Progress& progress, wire::Ticket /*ticket*/) {
    progress_ = std::move(progress);
    self_->send(supervisor_, msg::ReportProgress{box_.session, caller_.client, progress_});
  }

  void take(FeedEntry& entry, wire::Ticket /*ticket*/) {
    using enum FeedEntry::Kind;
    if (entry.kind == start) entry.text += " on the node " + quote(box_.node);
    if (entry.kind == observation || entry.kind == proposal || entry.kind == input) last_step_ = entry.text;
    self_->send(journal_,
                msg::Record{caller_.client, entry.kind, std::move(entry.text), std::move(entry.step)});
  }

  void take(Picture& picture, wire::Ticket ticket) {
    if (const auto viewer = viewers_.find(ticket); viewer != viewers_.end())
      viewer->second.first.show(std::make_shared<const Picture>(std::move(picture)));
    box_.post(wire::Seen{}, ticket);
  }

  void take(msg::Consult& consult, wire::Ticket ticket) {
    answer_from(self_, supervisor_, msg::Consult{as_own(std::move(consult.question))}, box_, ticket);
  }

  void take(wire::Ask& ask, wire::Ticket ticket) {
    msg::Ask question{as_own(std::move(ask.question)), questions_[ticket].get_token()};
    request_then(self_, supervisor_, std::move(question), [this, ticket](const Result<Answer>& answer) {
      questions_.erase(ticket);
      // The settings may have been tightened while the request waited.
      const auto terms = terms_now();
      if (terms) box_.post(*terms);
      box_.post(terms ? answer : Result<Answer>{failure(terms)}, ticket);
    });
  }

  void take(wire::Cancel /*cancel*/, wire::Ticket ticket) {
    if (const auto question = questions_.find(ticket); question != questions_.end())
      question->second.request_stop();
  }

  void take(msg::Foretell& foretold, wire::Ticket ticket) {
    if (calls_.empty() || !calls_.front().witness) return box_.post(Result<>{actor_gone()}, ticket);
    answer_from(self_, calls_.front().witness, msg::Foretell{box_.session, foretold.action}, box_, ticket);
  }

  void take(Ending& ending, wire::Ticket /*ticket*/) { end(ending); }

  /// A host has no other say.
  template <class T>
  void take(const T& /*content*/, wire::Ticket /*ticket*/) {}

  /// A host can ask only about the session that it runs.
  Question as_own(Question question) const {
    question.client = caller_.client;
    question.request.session = box_.session;
    question.request.why += ", on the node " + quote(box_.node);
    return question;
  }

  /// It has ended only when the host says so, or is lost.
  void ask_to_end(const Ending& ending) {
    box_.post(ending);
    self_->delayed_send(caf::actor_cast<PartyActor>(self_), ending_limit, msg::Severed{});
  }

  void end(const Ending& ending) {
    why_ended_ = ending.why;
    self_->quit(exit_reason(ending));
  }

  RemoteActor::pointer self_;
  SharedPorts ports_;
  SupervisorActor supervisor_;
  JournalActor journal_;
  Postbox box_;
  bool lasts_as_task_;
  /// Whoever made the last call.
  Caller caller_;
  Progress progress_;
  std::string last_step_ = "none";
  std::string why_ended_ = "a part of it failed";
  std::list<Pending> calls_;
  std::map<wire::Ticket, std::stop_source> questions_;
  std::map<wire::Ticket, std::pair<Viewer, std::shared_ptr<void>>> viewers_;
  Correspondent waiting_;
};

}  // namespace

SessionActor spawn_remote_session(caf::actor_system& system, SharedPorts ports, SupervisorActor supervisor,
                                  caf::actor gateway, SessionStart start) {
  return spawn_actor<RemoteActor, RemoteSession>(
      system, Thread::shared, std::move(ports), std::move(supervisor),
      caf::actor_cast<GatewayActor>(std::move(gateway)), std::move(start));
}

}  // namespace offstage
