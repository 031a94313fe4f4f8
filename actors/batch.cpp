#include "actors/batch.hpp"

#include <list>

#include <fmt/chrono.h>

#include "actors/replay/lane.hpp"

namespace offstage {
namespace {

constexpr int failures_that_end = 3;

class BatchRunner {
 public:
  BatchRunner(BatchActor::pointer self, SupervisorActor supervisor, Batch batch)
      : self_{self}, supervisor_{std::move(supervisor)}, batch_{std::move(batch)} {}

  ~BatchRunner() { cancel_.request_stop(); }

  void handle(msg::RunBatch /*run*/, const Promise<msg::RunBatch>& promise) {
    if (promise_) return reply(promise, fail(ErrorCode::busy, "the batch is already running"));
    promise_ = promise;
    for (const Row& row : batch_.rows.rows) {
      const auto state = batch_.results.state_of(row).value_or(RowState::failed);
      if (state == RowState::failed) waiting_.push_back(&row);
      summary_.skipped_done += state == RowState::done ? 1 : 0;
      summary_.skipped_uncertain += state == RowState::uncertain ? 1 : 0;
    }
    total_ = static_cast<int>(waiting_.size());
    if (waiting_.empty()) return conclude({});
    add_lane();
  }

  Result<> handle(const msg::Foretell& foretold) {
    const auto lane = std::ranges::find(lanes_, foretold.session, &Lane::session);
    if (lane == lanes_.end()) return fail(ErrorCode::blocked, "the session is not one of this batch's");
    return lane->commit([&](const Row& row) {
      return write(row, RowState::uncertain, "sent, and not confirmed: " + foretold.action);
    });
  }

 private:
  void add_lane() {
    SessionSpec spec = batch_.spec;
    if (batch_.jobs != 1) spec.name += fmt::format("-{}", lanes_.size() + 1);
    Lane& lane = lanes_.emplace_back(self_, supervisor_, std::move(spec), batch_.workflow);
    ++lanes_at_work_;
    jobs_.push_back(run_lane(lane));
    jobs_.back().start();
  }

  Job<> run_lane(Lane& lane) {
    const bool first = &lane == &lanes_.front();
    Result<> ready = co_await lane.driver().open();
    const bool opened = ready.has_value();
    if (ready && first) ready = co_await approve(lane);
    if (ready && batch_.jobs == 0) {
      AWAIT_TRY(const auto nodes, ask(self_, supervisor_, msg::GetNodes{}));
      batch_.jobs =
          static_cast<int>(std::ranges::count_if(nodes, [](const NodeInfo& node) { return node.slots > 0; }));
    }
    while (ready && first && std::ssize(lanes_) < std::min(batch_.jobs, total_)) add_lane();
    if (!ready) halt(ready.error().message);

    bool all_done = ready.has_value();
    while (!waiting_.empty() && summary_.why_ended.empty() && !lane.loss()) {
      const Row& row = *waiting_.front();
      waiting_.pop_front();
      AWAIT_TRY(const Lane::Outcome outcome, lane.enter(row));
      all_done &= outcome.state == RowState::done;
      take_in(lane, row, outcome);
      if (summary_.why_ended.empty()) co_await lane.tidy();
    }
    if (lane.loss() && !waiting_.empty() && summary_.why_ended.empty())
      batch_.spec.node == any_node ? add_lane() : halt(*lane.loss());
    TaskResult unused;
    const Ending ending = all_done ? Ending{SessionState::done, "its rows were done"}
                                   : Ending{SessionState::needs_attention, "not every row was done"};
    if (opened) co_await lane.driver().finish(ending, unused);
    if (--lanes_at_work_ == 0) conclude(first ? ready : Result<>{});
    co_return {};
  }

  /// One approval, stored or asked for now, stands for every step of every row.
  Job<> approve(Lane& lane) {
    const Review& review = batch_.review;
    AWAIT_TRY(bool approved, is_approved(self_, supervisor_, review.grant));
    if (!approved && batch_.needs_approval) {
      const ApprovalRequest request{
          .session = lane.session(),
          .why = fmt::format("it runs these steps for each of {} rows, without asking again", total_),
          .action = "replay",
          .app = fmt::format("{}", fmt::join(review.places, ", ")),
          .text = review.goal,
          .steps = review.steps,
          .grant = review.grant};
      AWAIT_TRY(const Answer answer,
                ask(self_, supervisor_, msg::Ask{{request, batch_.spec.caller.client}, cancel_.get_token()}));
      if (!answer.approved) co_return fail(ErrorCode::rejected, "the person said no to the batch");
      approved = true;
    }
    batch_.spec.caller.workflow_approved = lane.driver().spec().caller.workflow_approved = approved;
    co_return {};
  }

  void take_in(const Lane& lane, const Row& row, const Lane::Outcome& outcome) {
    const RowState state = outcome.state;
    ++(state == RowState::done     ? summary_.done
       : state == RowState::failed ? summary_.failed
                                   : summary_.uncertain);
    const auto written = write(row, state, outcome.answer.substr(0, outcome.answer.find('\n')));
    const RowFinished finished{
        lane.session(), static_cast<int>(&row - batch_.rows.rows.data()) + 1, row.line, state, outcome.answer,
        outcome.steps,  summary_.done + summary_.failed + summary_.uncertain, total_};
    self_->send(supervisor_, msg::Publish{{batch_.spec.caller.client, finished}});

    // A lost node says nothing about the workflow.
    if (!lane.loss()) failures_in_a_row_ = state == RowState::done ? 0 : failures_in_a_row_ + 1;
    if (!written) halt(written.error().message);
    if (outcome.ends_batch) halt(outcome.answer.substr(0, outcome.answer.find('\n')));
    if (failures_in_a_row_ == failures_that_end) halt("three rows in a row were not done");
  }

  Result<> write(const Row& row, RowState state, std::string confirmation) {
    const std::string time = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
    batch_.results.set(batch_.rows.header, row, state, time, std::move(confirmation));
    return batch_.ledger->write(batch_.results.text());
  }

  void halt(std::string why) {
    if (summary_.why_ended.empty()) summary_.why_ended = std::move(why);
  }

  void conclude(const Result<>& started) {
    summary_.not_run = static_cast<int>(waiting_.size());
    // The next run must find the file free as soon as this one has answered.
    batch_.ledger.reset();
    reply(*promise_, started.map([this] { return summary_; }));
    self_->quit();
  }

  BatchActor::pointer self_;
  SupervisorActor supervisor_;
  Batch batch_;
  std::optional<Promise<msg::RunBatch>> promise_;
  std::stop_source cancel_;
  std::deque<const Row*> waiting_;
  BatchSummary summary_;
  int total_ = 0;
  int failures_in_a_row_ = 0;
  int lanes_at_work_ = 0;
  std::list<Lane> lanes_;
  std::list<Job<>> jobs_;
};

}  // namespace

BatchActor spawn_batch(caf::actor_system& system, SupervisorActor supervisor, Batch batch) {
  const Thread thread = thread_for(batch.blocking);
  return spawn_actor<BatchActor, BatchRunner>(system, thread, std::move(supervisor), std::move(batch));
}

}  // namespace offstage
