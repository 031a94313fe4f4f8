#pragma once

#include <functional>

#include "actors/replay/playing.hpp"
#include "messages/model/row.hpp"
#include "messages/protocol/batch.hpp"
#include "messages/workflow/rows.hpp"

namespace offstage {

/// One of a batch's sessions, which enters a row at a time.
class Lane {
 public:
  struct Outcome {
    RowState state = RowState::failed;
    /// The text that confirmed the row, or why it is not done.
    std::string answer;
    int steps = 0;
    /// No other row would fare better, or the person has stopped the work.
    bool ends_batch = false;
  };

  Lane(BatchActor::pointer self, SupervisorActor supervisor, SessionSpec spec, const Workflow& workflow)
      : self_{self}, driver_{self, std::move(supervisor), std::move(spec)}, workflow_{workflow} {}

  TaskDriver<BatchActor>& driver() { return driver_; }
  const SessionId& session() const { return driver_.session().id; }

  /// Runs the set-up if it is due, and then the row's steps. The job itself never fails.
  Job<Outcome> enter(const Row& row);

  /// The session is about to send something consequential. `write_down` must succeed first.
  Result<> commit(const std::function<Result<>(const Row&)>& write_down);

  /// Closes the windows and tabs that the last row opened, which would otherwise pile up.
  Job<> tidy();

  /// Set once the session's node is known to be lost: what became of it.
  const std::optional<std::string>& loss() const { return loss_; }

 private:
  Job<> set_up();
  Job<> check_for_loss(ErrorCode code);
  Job<> run_steps(Outcome& outcome);

  BatchActor::pointer self_;
  TaskDriver<BatchActor> driver_;
  const Workflow& workflow_;
  std::optional<std::string> loss_;
  bool set_up_ = false;
  bool lacks_expectation_ = false;
  const Row* row_ = nullptr;
  const WorkflowStep* step_ = nullptr;
  /// How many consequential actions of this row may have been sent.
  int commits_ = 0;
  std::vector<WindowId> opened_by_set_up_;
  std::vector<WindowId> opened_by_row_;
};

}  // namespace offstage
