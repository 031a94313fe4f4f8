#include "actors/gate/exhibits.hpp"

namespace offstage {
namespace {

/// Half the side of the mark around a position.
constexpr int point_radius = 12;

bool is_plain_edit(const Decision& decision) {
  return decision.by_effect && decision.judgement.effect != Effect::consequential;
}

/// A step that fills in a field which is not there yet, or which will have the focus by then, as it is
/// written.
std::optional<Proposal> as_written(const tool::Perform& step) {
  const Verb verb = step.action.verb;
  const bool enters_text =
      verb == Verb::fill || verb == Verb::select ||
      (verb == Verb::type && step.action.text.find_first_of("\r\n") == std::string::npos);
  if (!enters_text || step.at.ref || step.at.point) return std::nullopt;
  Proposal proposal{{step.action}};
  if (step.at.by_name())
    proposal.subject.element = {.role = step.at.role.value_or(Role::textbox),
                                .name = step.at.name.value_or("")};
  return proposal;
}

std::vector<Mark> marks_for(const Proposal& proposal) {
  const Ref ref = proposal.ref.value_or(Ref{});
  if (const auto point = proposal.intent.at.point)
    return {{ref, {point->x - point_radius, point->y - point_radius, 2 * point_radius, 2 * point_radius}}};
  const auto& element = proposal.subject.element;
  if (element && element->in_view() && !proposal.subject.needs_reveal) return {{ref, element->box}};
  return {};
}

}  // namespace

bool Run::covers(const msg::Authorise& request, const Decision& decision) {
  const auto step = steps.extract(request.position.index);
  const auto& element = request.proposal.subject.element;
  const auto same_element = [&element](const std::optional<Element>& shown) {
    return !shown || (element && element->role == shown->role && element->name == shown->name);
  };
  if (step && sequence == request.position.sequence && is_plain_edit(decision) &&
      place == place_of(request.proposal) && same_element(step.mapped())) {
    return true;
  }
  steps.clear();
  return false;
}

Job<Run> Exhibits::add_run(ApprovalRequest& shown, msg::Authorise request, Decision decision) {
  const auto& [sequence, index] = request.position;
  Run run{sequence, place_of(request.proposal)};
  if (!sequence || !is_plain_edit(decision)) co_return run;
  CallContext at_once = *request.context;
  at_once.patience = {};
  const Context context = std::make_shared<const CallContext>(std::move(at_once));

  for (std::size_t next = index + 1; next < sequence->steps.size(); ++next) {
    const auto* step = std::get_if<tool::Perform>(&sequence->steps[next]);
    if (step == nullptr) continue;
    if (step->window) break;
    const auto resolved = co_await ask(self_, witnesses_.tracker, msg::Resolve{context, *step});
    const bool known = resolved && step->at.given();
    const bool keys = resolved && step->action.verb == Verb::shortcut;
    auto proposal = known || keys ? std::optional{*resolved} : as_written(*step);
    if (!proposal) break;
    if (known || keys) {
      if (judge(*proposal).effect == Effect::consequential || place_of(*proposal) != run.place) break;
      if (!known) proposal = Proposal{{step->action}};
    }
    run.steps[next] = known ? proposal->subject.element : std::nullopt;
    shown.steps.push_back(describe_whole(*proposal));
  }
  co_return run;
}

Job<> Exhibits::add_window(ApprovalRequest& shown, Context context, Proposal proposal) {
  const Window& window = proposal.subject.window;
  if (window.id == WindowId{} || !witnesses_.tracker) co_return {};
  if (check_sight(*context->settings, window, Sight::tree))
    shown.account = (co_await ask(self_, witnesses_.tracker, msg::FindAccount{context, window})).value_or("");
  if (!check_sight(*context->settings, window, Sight::pixels)) co_return {};
  const msg::Shoot shoot{
      context, window.surface, window.id, ImageFormat::jpeg, {.marks = marks_for(proposal)}};
  auto picture = co_await ask(self_, witnesses_.capture, shoot);
  if (picture) shown.picture = std::make_shared<const Image>(std::move(*picture));
  co_return {};
}

}  // namespace offstage
