#pragma once

#include <map>

#include "actors/approval_gate.hpp"
#include "actors/support/job.hpp"

namespace offstage {

/// The later steps of a sequence that the person approved together with an edit.
struct Run {
  std::shared_ptr<const tool::Sequence> sequence;
  std::string place;
  /// By index, each with the element that the person was shown, if that was known.
  std::map<std::size_t, std::optional<Element>> steps;

  /// Whether the request is such a step. It counts once, and any other request ends the run.
  bool covers(const msg::Authorise& request, const Decision& decision);
};

/// Gathers what the person is shown beside a request. None of it is paid for unless they are asked.
class Exhibits {
 public:
  Exhibits(GateActor::pointer self, Witnesses witnesses) : self_{self}, witnesses_{std::move(witnesses)} {}

  /// Lists the edits that follow in the request's sequence.
  Job<Run> add_run(ApprovalRequest& shown, msg::Authorise request, Decision decision);

  /// Adds the account and the picture, where they can be had.
  Job<> add_window(ApprovalRequest& shown, Context context, Proposal proposal);

 private:
  GateActor::pointer self_;
  Witnesses witnesses_;
};

}  // namespace offstage
