#pragma once

#include "messages/protocol/session.hpp"

namespace offstage {

struct BatchSummary {
  /// What this run did.
  int done = 0;
  int failed = 0;
  int uncertain = 0;
  /// What earlier runs had done, or left uncertain.
  int skipped_done = 0;
  int skipped_uncertain = 0;
  /// The rows that it did not come to, and why it ended before them.
  int not_run = 0;
  std::string why_ended;

  bool all_done() const { return failed + uncertain + skipped_uncertain + not_run == 0; }
};

namespace msg {

/// Runs the rows, and publishes each as it finishes. The actor exits after its reply.
struct RunBatch {
  using Reply = Replies<BatchSummary>;
};

}  // namespace msg

using BatchActor = Interface<msg::RunBatch, msg::Foretell>;

}  // namespace offstage
