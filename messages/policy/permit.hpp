#pragma once

#include <cstdint>

#include "messages/model/ids.hpp"
#include "messages/policy/rules.hpp"

namespace offstage {

class ApprovalGate;

/// Leave to send one action. Only a gate can make one, it cannot leave the process, and a session's router
/// accepts each serial number once.
class Permit {
 public:
  const SessionId& session() const { return session_; }
  std::uint64_t serial() const { return serial_; }
  const Proposal& proposal() const { return proposal_; }
  const Decision& decision() const { return decision_; }

 private:
  friend class ApprovalGate;

  Permit(SessionId session, std::uint64_t serial, Proposal proposal, Decision decision)
      : session_{std::move(session)},
        serial_{serial},
        proposal_{std::move(proposal)},
        decision_{std::move(decision)} {}

  SessionId session_;
  std::uint64_t serial_;
  Proposal proposal_;
  Decision decision_;
};

}  // namespace offstage
