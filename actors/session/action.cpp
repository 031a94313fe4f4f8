#include "actors/session/action.hpp"

#include <algorithm>
#include <filesystem>

#include "messages/image/pixels.hpp"

namespace offstage {
namespace {

using Kind = FeedEntry::Kind;

/// How long pixels are watched to tell an effect from an animation.
constexpr Duration animation_watch{150};

/// The pixels, before an action, of an area whose content is in no tree.
struct DrawnArea {
  Rect area;
  Image before;
};

Job<Image> pixels_of(Crew& crew, Window window) {
  AWAIT_ENSURE(crew.ask(crew.gate, msg::Look{crew.context(), window, Sight::pixels}));
  co_return co_await crew.ask(crew.capture,
                              msg::Shoot{crew.context(), window.surface, window.id, ImageFormat::bgrx});
}

std::optional<Point> point_aimed_at(const Proposal& proposal) {
  if (proposal.intent.at.point || !proposal.subject.element) return proposal.intent.at.point;
  return proposal.subject.element->box.centre();
}

/// Of the drawn areas, the one that the action is aimed into.
std::optional<Rect> area_aimed_at(const std::vector<Rect>& drawn, const Proposal& proposal) {
  const auto point = point_aimed_at(proposal);
  const auto found =
      std::ranges::find_if(drawn, [&](const Rect& area) { return !point || area.contains(*point); });
  return found == drawn.end() ? std::nullopt : std::optional{*found};
}

Job<bool> pixels_changed(Crew& crew, Window window, DrawnArea drawn) {
  AWAIT_TRY(const Image after, pixels_of(crew, window));
  if (!came_to_differ(drawn.before, after, after, drawn.area)) co_return false;
  AWAIT_ENSURE(crew.ask(crew.tracker, msg::Wait{crew.context(), {.limit = animation_watch}}));
  AWAIT_TRY(const Image later, pixels_of(crew, window));
  co_return came_to_differ(drawn.before, after, later, drawn.area);
}

Job<> lease(Crew& crew, Proposal proposal) {
  const Window& window = proposal.subject.window;
  const bool shared = window.surface == SurfaceKind::desktop || window.surface == SurfaceKind::exec;
  if (!proposal.intent.window || !shared) co_return {};
  co_return co_await crew.ask(crew.supervisor, msg::Lease{crew.id(), window.owner.value_or(window.id)});
}

Job<Permit> authorise(Crew& crew, Proposal proposal) {
  AWAIT_ENSURE(lease(crew, proposal));
  auto permit = co_await crew.ask(crew.gate, msg::Authorise{crew.context(), proposal, false, crew.position});
  if (!permit) {
    crew.record(Kind::decision, fmt::format("refused: {}", name_of(permit.error().code)));
    co_return permit;
  }
  crew.record(Kind::decision, describe(permit->decision()));
  crew.note_entry(proposal);
  // The lease may have run out while the person thought.
  if (permit->decision().ask) AWAIT_ENSURE(lease(crew, proposal));
  co_return permit;
}

/// Reads the window as it is just before the input. Gives the pixels to compare if the tree will not tell.
Job<std::optional<DrawnArea>> prepare(Crew& crew, Permit permit, Earlier earlier, Step& step) {
  const Proposal& proposal = permit.proposal();
  if (!proposal.intent.window) co_return std::nullopt;
  AWAIT_TRY(auto drawn, crew.ask(crew.tracker, msg::Observe{crew.context()}));
  if (earlier == Earlier::report) {
    AWAIT_TRY(step.earlier, crew.take_report());
  }
  if (proposal.subject.needs_reveal) {
    AWAIT_ENSURE(crew.ask(crew.router, msg::Reveal{crew.context(), permit}));
    AWAIT_TRY(drawn, crew.ask(crew.tracker, msg::Observe{crew.context()}));
  }
  const auto area = area_aimed_at(drawn, proposal);
  if (!area) co_return std::nullopt;
  auto before = co_await pixels_of(crew, proposal.subject.window);
  co_return before ? std::optional{DrawnArea{*area, std::move(*before)}} : std::nullopt;
}

Job<Delivery> deliver(Crew& crew, Permit permit, std::string description) {
  const bool consequential = permit.decision().judgement.effect == Effect::consequential;
  if (consequential) AWAIT_ENSURE(crew.foretell(description));
  AWAIT_ENSURE(
      crew.ask(crew.journal, msg::RecordInput{crew.context()->caller.client, description, consequential}));
  // From here on it may have happened, and a Stop says so.
  const Progress unsent = crew.progress();
  crew.progress().count_action(description);
  crew.show_status(description);
  auto delivery = co_await crew.ask(crew.router, msg::Deliver{crew.context(), std::move(permit)});
  if (!delivery && !delivery.error().sent && delivery.error().code != ErrorCode::stopped &&
      delivery.error().code != ErrorCode::not_responding) {
    crew.progress() = unsent;
  }
  co_return delivery;
}

/// The action as a workflow's step. That goes to the disk, so it holds nothing that the veil hides.
Job<std::string> recount_step(Crew& crew, const Proposal& proposal) {
  const Veil& veil = crew.context()->veil;
  msg::Recount recount{veil.covered(proposal)};
  recount.proposal.intent.action.text = veil.over(proposal.intent.action.text);
  co_return co_await crew.ask(crew.tracker, std::move(recount));
}

std::vector<std::string> absolute(std::vector<std::string> files, const Environment& environment) {
  for (std::string& file : files)
    file = std::filesystem::path{environment.working_folder} / environment.expanded(file);
  return files;
}

}  // namespace

Job<Step> carry_out(Crew& crew, Proposal proposal, Earlier earlier) {
  proposal.intent.action.files = absolute(proposal.intent.action.files, crew.context()->caller.environment);
  Step step{describe(crew.context()->veil.covered(proposal))};
  crew.record(Kind::proposal, step.description);
  if (const auto point = point_aimed_at(proposal))
    crew.progress().pointer = {proposal.subject.window.id, *point};
  crew.show_status(step.description);
  AWAIT_TRY(const Permit permit, authorise(crew, proposal));
  if (!proposal.intent.window) AWAIT_ENSURE(crew.attach_afresh(proposal.intent.surface));

  auto drawn = co_await prepare(crew, permit, earlier, step);
  if (!drawn && permit.decision().ask && drawn.error().code == ErrorCode::no_window) {
    co_return fail(ErrorCode::window_changed,
                   "the window closed after the action was approved, so nothing was sent");
  }
  if (!drawn) co_return failure(drawn);
  AWAIT_TRY(const Delivery delivery, deliver(crew, permit, step.description));
  step.route = delivery.route;
  if (!delivery.reused) step.opened = delivery.opened;
  step.output = delivery.output;

  const auto changed =
      co_await crew.ask(crew.tracker, msg::Settle{crew.context(), proposal.intent, delivery});
  if (!changed) {
    co_return fail(changed.error().code, "{} was sent and may have taken effect, but then: {}",
                   step.description, changed.error().message);
  }
  step.changed = *changed;
  AWAIT_TRY(std::string recounted, recount_step(crew, proposal));
  if (!step.changed && *drawn) {
    step.changed =
        (co_await pixels_changed(crew, proposal.subject.window, std::move(**drawn))).value_or(false);
    if (step.changed) step.description += " (seen in the pixels only)";
  }
  crew.record(Kind::verification,
              fmt::format("{} (by {})", step.changed ? "changed" : "unchanged", name_of(step.route)),
              std::move(recounted));
  co_return step;
}

Job<Step> perform(Crew& crew, tool::Perform call, Earlier earlier) {
  AWAIT_ENSURE(crew.enter(call.window, call.at.ref, Sight::tree));
  AWAIT_TRY(Proposal proposal, crew.ask(crew.tracker, msg::Resolve{crew.context(), std::move(call)}));
  co_return co_await carry_out(crew, std::move(proposal), earlier);
}

std::string headline(const Step& step) {
  return fmt::format("{}: {}", step.changed ? "changed" : "unchanged", step.description);
}

}  // namespace offstage
