#pragma once

#include <functional>
#include <list>
#include <memory>

#include "actors/supervisor/audience.hpp"
#include "actors/support/actor.hpp"

namespace offstage {

/// The requests that wait for the person. The first answer wins.
class ApprovalDesk {
 public:
  ApprovalDesk(SupervisorActor::pointer self, const Audience& audience) : self_{self}, audience_{audience} {}

  /// Publishes the request under `id`, or fails it at once if nobody can be asked.
  void open(ApprovalId id, msg::Ask ask, const Promise<msg::Ask>& promise);

  /// Gives the session whose request it was; nothing if no such request waits.
  std::optional<SessionId> close(const ApprovalId& id, Result<Answer> answer);

  bool waits_for(const SessionId& session) const;

  /// The requests that wait, oldest first, as they were published.
  std::vector<Event> pending() const;

 private:
  struct Waiting {
    msg::Ask ask;
    Promise<msg::Ask> promise;
    std::unique_ptr<std::stop_callback<std::function<void()>>> on_cancel;
  };

  SupervisorActor::pointer self_;
  const Audience& audience_;
  std::list<Waiting> waiting_;
};

}  // namespace offstage
