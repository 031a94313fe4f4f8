#include "actors/supervisor/nodes.hpp"

#include <algorithm>

#include "messages/text/text.hpp"

namespace offstage {

void Nodes::update(msg::NodeChanged change) {
  gateway_ = std::move(change.gateway);
  if (change.node.name == this_node) {
    own_problem_ = change.node.problem;
  } else {
    others_[change.node.name] = change.node;
  }
}

Result<> Nodes::check(const std::string& wanted) const {
  if (wanted.empty() || wanted == any_node) return {};
  if (!gateway_) {
    return fail(ErrorCode::bad_request, "only a cluster's coordinating node can run work on the node {}",
                quote(wanted));
  }
  if (const auto node = others_.find(wanted); node != others_.end() && node->second.up) return {};
  return fail(ErrorCode::unavailable, "no node {} is up. `offstage cluster nodes` lists them.",
              quote(wanted));
}

Nodes::Vacancies Nodes::vacancies(int own_slots, Roster& roster) const {
  Vacancies free{{"", own_slots}};
  for (const auto& [name, node] : others_) {
    if (node.up) free[name] = node.slots;
  }
  for (const Seat& seat : roster) {
    if (const auto node = free.find(seat.info.node); seat.actor && node != free.end()) --node->second;
  }
  return free;
}

std::optional<std::string> Nodes::take_slot(Vacancies& vacancies, const std::string& wanted) {
  const auto node = wanted == any_node
                        ? std::ranges::max_element(vacancies, {}, &Vacancies::value_type::second)
                        : vacancies.find(wanted);
  if (node == vacancies.end() || node->second <= 0) return std::nullopt;
  --node->second;
  return node->first;
}

std::vector<NodeInfo> Nodes::list(int own_slots, Roster& roster) const {
  const auto running_on = [&roster](const std::string& node) {
    return static_cast<int>(std::ranges::count_if(
        roster, [&](const Seat& seat) { return seat.actor && seat.info.node == node; }));
  };
  std::vector<NodeInfo> nodes{{std::string{this_node}, true, own_slots, running_on(""), own_problem_}};
  for (const auto& [name, node] : others_) nodes.emplace_back(node).sessions = node.up ? running_on(name) : 0;
  return nodes;
}

}  // namespace offstage
