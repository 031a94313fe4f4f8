#include <array>

#include <fmt/format.h>
#include <openssl/sha.h>

#include "actors/batch.hpp"
#include "actors/replayer.hpp"
#include "apps/daemon/operations.hpp"
#include "apps/daemon/whole_number.hpp"
#include "messages/policy/rules.hpp"
#include "messages/text/text.hpp"
#include "messages/workflow/expectations.hpp"
#include "messages/workflow/record.hpp"
#include "platform/store/file_ledger.hpp"

namespace offstage::daemon {
namespace {

/// A workflow that has been checked whole, with every row.
struct Plan {
  Workflow workflow;
  Steps setup;
  /// For a single run.
  Steps steps;
  /// For a batch.
  std::optional<Rows> rows;
  Review review;
};

std::string sha256(std::string_view text) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

/// Puts the file's name before an error about its content.
template <class T>
Result<T> in_file(const std::string& file, Result<T> result) {
  return std::move(result).map_error(
      [&](const Error& error) { return Error{error.code, escape(file) + ": " + error.message}; });
}

Result<Plan> plan_of(const Json& request) {
  Plan plan;
  const Workflow& workflow = plan.workflow;
  TRY(plan.workflow,
      Workflow::parse(request.at("workflow").get<std::string>(), request.value("values", Values{})));
  TRY(plan.setup, workflow.setup());
  std::set<std::string> places = places_of(plan.setup);
  if (const std::string file = request.value("rows", ""); file.empty()) {
    TRY(plan.steps, workflow.steps());
    places.merge(places_of(plan.steps));
  } else {
    TRY(const std::string text, posix::read_file(file));
    TRY(plan.rows, in_file(file, read_rows(text, workflow.row_values())));
    for (const Row& row : plan.rows->rows) {
      TRY(const Steps steps,
          in_file(fmt::format("with line {} of {}", row.line, file), workflow.steps(row.values)));
      ENSURE(check_expectations(steps));
      places.merge(places_of(steps));
    }
  }
  // Values can change what is opened, so that is approved along with the file.
  const std::string identity = sha256(Json{workflow.content(), places}.dump());
  plan.review = {{Grant::Kind::workflow, fmt::format("{} {}", quote(workflow.goal()), identity)},
                 workflow.goal(),
                 workflow.outline(),
                 places};
  return plan;
}

Result<> start_batch(Peer& peer, int id, const Json& request, Plan plan, SessionSpec spec) {
  TRY(const SharedSettings settings, peer.engine.ports->settings());
  ENSURE(check_agent(*settings, spec.caller));
  const Preset preset = spec.caller.preset.value_or(settings->policy.preset);
  const std::string file = request.at("results");
  TRY(const int jobs, whole_number(request.value("jobs", Json(1)), "jobs"));
  Batch batch{.spec = std::move(spec),
              .workflow = plan.workflow,
              .rows = std::move(*plan.rows),
              .review = std::move(plan.review),
              .needs_approval = verdict_of(preset, Effect::consequential) == Verdict::ask,
              .jobs = jobs};
  TRY(batch.ledger, store::open_ledger(file));
  TRY(const std::string earlier, batch.ledger->read());
  TRY(batch.results, in_file(file, Results::read(earlier, plan.workflow.row_values())));

  const BatchActor actor = spawn_batch(peer.self->system(), peer.engine.supervisor, std::move(batch));
  peer.cancellers[id] = [actor] { caf::anon_send_exit(actor, caf::exit_reason::user_shutdown); };
  peer.relay(id, actor, msg::RunBatch{}, [](const BatchSummary& summary) {
    return Json{{"all_done", summary.all_done()},
                {"done", summary.done},
                {"failed", summary.failed},
                {"uncertain", summary.uncertain},
                {"skipped_done", summary.skipped_done},
                {"skipped_uncertain", summary.skipped_uncertain},
                {"not_run", summary.not_run},
                {"why_ended", summary.why_ended}};
  });
  return {};
}

}  // namespace

Result<> replay(Peer& peer, int id, const Json& request) {
  TRY(Plan plan, plan_of(request));
  SessionSpec spec{.name = request.at("session"), .goal = plan.workflow.goal()};
  TRY(spec.caller, caller_of(peer, request));
  spec.node = request.value("node", "");
  if (plan.rows) return start_batch(peer, id, request, std::move(plan), std::move(spec));

  const TaskActor task = spawn_replayer(peer.self->system(), peer.engine.supervisor, std::move(spec),
                                        std::move(plan.setup), std::move(plan.steps), plan.review.grant);
  peer.cancellers[id] = [task] { caf::anon_send_exit(task, caf::exit_reason::user_shutdown); };
  peer.relay(id, task, msg::RunTask{}, [](const TaskResult& result) {
    return Json{{"session", result.session.text},
                {"state", name_of(result.state)},
                {"answer", result.answer},
                {"steps", result.steps}};
  });
  return {};
}

Result<> review_workflow(Peer& peer, int id, const Json& request) {
  TRY(const Plan plan, plan_of(request));
  const Review& review = plan.review;
  if (request.value("approve", false)) {
    peer.relay(id, peer.engine.supervisor, msg::AddStanding{review.grant},
               [](const ApprovalId& approval) { return Json{{"id", approval.text}}; });
  } else {
    peer.answer(id, Json{{"goal", review.goal}, {"steps", review.steps}, {"places", review.places}});
  }
  return {};
}

Result<> save_workflow(Peer& peer, int id, const Json& request) {
  TRY(const auto feed, peer.engine.ports->store->read_journal(request.at("session").get<std::string>()));
  TRY(const std::string workflow, workflow_from(feed));
  peer.answer(id, Json{{"workflow", workflow}});
  return {};
}

}  // namespace offstage::daemon
