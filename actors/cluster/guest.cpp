#include "actors/cluster/guest.hpp"

#include <mutex>

#include "messages/policy/lists.hpp"
#include "messages/text/text.hpp"

namespace offstage {
namespace {

/// A frame from the capture stream's thread.
struct Shown {
  using Reply = NoReply;
  wire::Ticket ticket;
  std::shared_ptr<const Picture> picture;
};

using GuestActor =
    Interface<wire::Parcel, msg::Severed, msg::Publish, msg::Consult, msg::Ask, msg::Foretell, Shown>;

/// Connections count from 1, so this keeps a guest's events from theirs.
constexpr std::uint64_t first_guest_client = std::uint64_t{1} << 63U;

/// The latest terms, which the session's actors read from their own threads.
class SharedTerms {
 public:
  explicit SharedTerms(Terms terms) : terms_{std::move(terms)} {}

  void set(Terms terms) {
    const std::scoped_lock lock{mutex_};
    terms_ = std::move(terms);
  }

  SharedSettings over(const Settings& host, const std::string& folder) const {
    const std::scoped_lock lock{mutex_};
    return std::make_shared<const Settings>(confined(host, terms_, folder));
  }

 private:
  mutable std::mutex mutex_;
  Terms terms_;
};

class Guest {
 public:
  Guest(GuestActor::pointer self, SharedPorts ports, SupervisorActor supervisor, Postbox box,
        wire::Start start, Environment environment)
      : self_{self},
        ports_{std::move(ports)},
        supervisor_{std::move(supervisor)},
        box_{std::move(box)},
        caller_{.client = ClientId{first_guest_client | self->id()}, .environment = std::move(environment)},
        terms_{std::make_shared<SharedTerms>(std::move(start.terms))},
        settings_{[host = ports_->settings, terms = terms_, folder = caller_.environment.working_folder] {
          return host().map([&](const SharedSettings& own) { return terms->over(*own, folder); });
        }} {
    caf::anon_send(supervisor_, msg::Subscribe{own_handle(), caller_.client, Scope::own});
    msg::Open open{{.kind = start.task ? SessionKind::task : SessionKind::connection,
                    .name = "remote:" + start.name,
                    .goal = start.goal,
                    .caller = caller_},
                   Sponsorship{box_.session, settings_, own_handle()}};
    request_then(self, supervisor_, std::move(open),
                 [this](const Result<OpenedSession>& opened) { begin(opened); });
  }

  ~Guest() {
    for (const auto& [ticket, cancel] : cancels_) cancel.request_stop();
  }

  void handle(wire::Parcel parcel) {
    if (waiting_.take_reply(parcel)) return;
    if (const auto* ending = std::get_if<Ending>(&parcel.content)) return end(*ending);
    if (!session_) return early_.push_back(std::move(parcel));
    std::visit([&](auto& content) { take(content, parcel.ticket); }, parcel.content);
  }

  void handle(msg::Severed /*severed*/) {
    end({SessionState::stopped, "the coordinating node was lost"});
    self_->quit();
  }

  void handle(const msg::Publish& publish) {
    if (const auto* entry = std::get_if<FeedEntry>(&publish.event.what)) {
      feed_ended_ = entry->kind == FeedEntry::Kind::end;
      feed_ended_ ? leave_if_done() : box_.post(*entry);
    } else if (const auto* session = std::get_if<SessionInfo>(&publish.event.what)) {
      session->state < SessionState::done ? box_.post(session->progress) : await_clean_up();
    }
  }

  void handle(msg::Ask ask, const Promise<msg::Ask>& promise) {
    waiting_.relay(box_, wire::Ask{std::move(ask.question)}, promise, ask.stop);
  }

  /// `Consult` and `Foretell`.
  template <Request M>
  void handle(M request, const Promise<M>& promise) {
    waiting_.relay(box_, std::move(request), promise);
  }

  void handle(Shown shown) {
    const auto view = views_.find(shown.ticket);
    if (view == views_.end()) return;
    view->second.newest = std::move(shown.picture);
    if (!view->second.in_flight) take(wire::Seen{}, shown.ticket);
  }

 private:
  struct View {
    bool in_flight = false;
    std::shared_ptr<const Picture> newest;
  };

  GuestActor own_handle() const { return caf::actor_cast<GuestActor>(self_); }

  void begin(const Result<OpenedSession>& opened) {
    if (opened) {
      session_ = opened->actor;
      for (wire::Parcel& parcel : std::exchange(early_, {})) handle(std::move(parcel));
      return;
    }
    // A session that never starts has no feed. One that was ended in the queue has a better reason than this.
    feed_ended_ = true;
    if (opened.error().code != ErrorCode::stopped || !finishing_)
      ended_ = {SessionState::needs_attention, "its node refused it: " + opened.error().message};
    leave_if_done();
  }

  void take(wire::Call& call, wire::Ticket ticket) {
    terms_->set(call.terms);
    if (const auto allowed = check_remote_call(call.call); !allowed)
      return box_.post(Result<ToolResult>{ToolResult::of(allowed.error())}, ticket);
    msg::CallTool local{std::move(call.call), caller_,       cancels_[ticket],
                        call.image_format,    call.patience, std::move(call.expect)};
    local.caller.local = call.terms.local;
    local.caller.workflow_approved = call.workflow_approved;
    if (call.witnessed) local.witness = own_handle();
    request_then(self_, session_, std::move(local), [this, ticket](Result<ToolResult> result) {
      cancels_.erase(ticket);
      box_.post(std::move(result), ticket);
    });
  }

  void take(wire::Watch watch, wire::Ticket ticket) {
    views_[ticket] = {};
    const auto show = [address = self_->address(), ticket](std::shared_ptr<const Picture> picture) {
      if (const auto alive = caf::actor_cast<GuestActor>(address))
        caf::anon_send(alive, Shown{ticket, std::move(picture)});
    };
    self_->send(session_, msg::Watch{{watch.size, cancels_[ticket].get_token(), show}});
  }

  void take(wire::Seen /*seen*/, wire::Ticket ticket) {
    const auto found = views_.find(ticket);
    if (found == views_.end()) return;
    View& view = found->second;
    view.in_flight = view.newest != nullptr;
    if (view.in_flight) box_.post(*std::exchange(view.newest, {}), ticket);
  }

  void take(wire::Cancel /*cancel*/, wire::Ticket ticket) {
    if (const auto cancel = cancels_.extract(ticket)) cancel.mapped().request_stop();
    views_.erase(ticket);
  }

  void take(msg::ByHand& by_hand, wire::Ticket ticket) {
    if (const auto allowed = check_chosen_files(by_hand); !allowed)
      return box_.post(Result<HandView>{failure(allowed)}, ticket);
    answer_from(self_, session_, std::move(by_hand), box_, ticket);
  }

  void take(Terms& terms, wire::Ticket /*ticket*/) { terms_->set(std::move(terms)); }
  void take(msg::ShowStatus& show, wire::Ticket /*ticket*/) { self_->send(session_, std::move(show)); }
  void take(msg::TakeOver change, wire::Ticket ticket) { answer_from(self_, session_, change, box_, ticket); }
  void take(msg::ListControls list, wire::Ticket ticket) { answer_from(self_, session_, list, box_, ticket); }
  void take(msg::ShowEvidence show, wire::Ticket ticket) { answer_from(self_, session_, show, box_, ticket); }

  /// The coordinating node has no other say.
  template <class T>
  void take(const T& /*content*/, wire::Ticket /*ticket*/) {}

  /// The gate lets a person's own input pass, but this person is not the host's.
  Result<> check_chosen_files(const msg::ByHand& by_hand) const {
    TRY(const SharedSettings settings, settings_());
    for (const HandInput& input : by_hand.inputs) {
      for (const std::string_view line : split(input.text, '\n')) {
        if (input.kind == HandInput::Kind::answer && trim(line).starts_with('/'))
          ENSURE(check_path(*settings, ports_->policy.real_path(std::string{trim(line)})));
      }
    }
    return {};
  }

  /// `Finish` alone would wait for a take-over to end.
  void end(const Ending& ending) {
    if (session_) return send_exit(session_, ending);
    caf::anon_send(supervisor_, msg::Finish{box_.session, ending});
  }

  void await_clean_up() {
    if (std::exchange(finishing_, true)) return;
    request_then(self_, supervisor_, msg::Finish{box_.session}, [this](const Result<SessionInfo>& info) {
      // To the coordinating node, a host that shuts down is a host that is lost.
      ended_ = info && !info->progress.status.starts_with(shutdown_reason)
                   ? Ending{info->state, info->progress.status, false, info->unsaved_work}
                   : Ending{SessionState::needs_attention, "its node shut down", true};
      leave_if_done();
    });
  }

  void leave_if_done() {
    if (!ended_ || !feed_ended_) return;
    box_.post(*ended_);
    self_->quit();
  }

  GuestActor::pointer self_;
  SharedPorts ports_;
  SupervisorActor supervisor_;
  Postbox box_;
  Caller caller_;
  std::shared_ptr<SharedTerms> terms_;
  SettingsSource settings_;
  SessionActor session_;
  /// What came while the session waited for a slot.
  std::vector<wire::Parcel> early_;
  std::map<wire::Ticket, std::stop_source> cancels_;
  std::map<wire::Ticket, View> views_;
  bool finishing_ = false;
  bool feed_ended_ = false;
  std::optional<Ending> ended_;
  Correspondent waiting_;
};

}  // namespace

PartyActor spawn_guest(caf::actor_system& system, SharedPorts ports, SupervisorActor supervisor, Postbox box,
                       wire::Start start, Environment environment) {
  return spawn_actor<GuestActor, Guest>(system, Thread::shared, std::move(ports), std::move(supervisor),
                                        std::move(box), std::move(start), std::move(environment));
}

}  // namespace offstage
