#pragma once

#include "messages/protocol/batch.hpp"
#include "messages/protocol/supervisor.hpp"
#include "messages/workflow/results.hpp"
#include "messages/workflow/review.hpp"
#include "messages/workflow/workflow.hpp"
#include "platform/ports/ledger.hpp"

namespace offstage {

struct Batch {
  SessionSpec spec;
  Workflow workflow;
  Rows rows;
  /// What the ledger held at the start.
  Results results;
  std::shared_ptr<Ledger> ledger;
  Review review;
  /// The policy would ask about its steps, so the person is asked once about them all.
  bool needs_approval = true;
  /// 0: one for each node that is up.
  int jobs = 1;
  /// Whether the ledger blocks, so that the actor needs a thread of its own.
  bool blocking = true;
};

/// Runs a workflow once for each row that the results do not hold yet, through one or several sessions. A row
/// is written down as uncertain before anything consequential is sent for it, so no crash can have it entered
/// twice.
BatchActor spawn_batch(caf::actor_system& system, SupervisorActor supervisor, Batch batch);

}  // namespace offstage
