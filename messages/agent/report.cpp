#include "messages/agent/report.hpp"

namespace offstage::agent {

std::string describe_cost(const TaskResult& result) {
  const TaskCost& cost = result.cost.value();
  const auto seconds = [](Duration time) { return std::chrono::duration<double>{time}.count(); };
  return fmt::format(
      "{} {}, {} tokens in ({} cached) and {} out; {:.1f} s model, {:.1f} s Offstage, {:.1f} s waiting",
      result.steps, result.steps == 1 ? "step" : "steps", cost.tokens.input, cost.tokens.cached,
      cost.tokens.output, seconds(cost.model), seconds(cost.offstage), seconds(cost.waiting));
}

Json encode(const TaskResult& result) {
  const auto& [calls, tokens, model, offstage, waiting] = result.cost.value();
  return {
      {"session", result.session.text},
      {"state", name_of(result.state)},
      {"answer", result.answer},
      {"steps", result.steps},
      {"model_calls", calls},
      {"tokens", {{"input", tokens.input}, {"cached", tokens.cached}, {"output", tokens.output}}},
      {"time_ms", {{"model", model.count()}, {"offstage", offstage.count()}, {"waiting", waiting.count()}}},
      {"cost", describe_cost(result)}};
}

}  // namespace offstage::agent
