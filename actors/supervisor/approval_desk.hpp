#pragma once

#include <functional>
#include <list>
#include <memory>

#include "actors/supervisor/audience.hpp"
#include "actors/support/actor.hpp"
#include "platform/ports/policy.hpp"

namespace offstage {

/// The requests that wait for the person, of which the first answer wins, and the approvals that last.
class ApprovalDesk {
 public:
  ApprovalDesk(SupervisorActor::pointer self, const Audience& audience, const PolicyPorts& ports)
      : self_{self}, audience_{audience}, save_{ports.save_standing}, standing_{ports.load_standing()} {}

  /// What already answers the question. Fails if nothing does and nobody can be asked.
  Result<Consent> consult(const Question& question, bool autopilot) const;

  /// Publishes the request under `id`, or fails it at once if nobody can be asked.
  void open(ApprovalId id, msg::Ask ask, const Promise<msg::Ask>& promise);

  /// Gives the session whose request it was; nothing if no such request waits.
  std::optional<SessionId> close(const ApprovalId& id, Result<Answer> answer);

  /// Keeps an approval that is to last, or withdraws the one that is rejected. True if one was withdrawn.
  Result<bool> update_standing(const ApprovalId& id, const Answer& answer);

  /// Gives the id under which the grant stands, which is an earlier one if it stood already.
  Result<ApprovalId> add_standing(ApprovalId id, const Grant& grant);

  /// Approves the session's waiting requests that autopilot would have answered.
  void engage_autopilot(const SessionId& session);

  /// The approvals that last, once those of sessions that no longer run are dropped.
  std::vector<StandingApproval> standing(const std::function<bool(const SessionId&)>& runs);

  bool waits_for(const SessionId& session) const;

  /// The requests that wait, oldest first, as they were published.
  std::vector<Event> pending() const;

 private:
  struct Waiting {
    Question question;
    Promise<msg::Ask> promise;
    std::unique_ptr<std::stop_callback<std::function<void()>>> on_cancel;
  };

  std::list<Waiting>::iterator find(const ApprovalId& id);
  Result<> replace_standing(std::vector<StandingApproval> approvals);

  SupervisorActor::pointer self_;
  const Audience& audience_;
  decltype(PolicyPorts::save_standing) save_;
  std::vector<StandingApproval> standing_;
  std::list<Waiting> waiting_;
};

}  // namespace offstage
