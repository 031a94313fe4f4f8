#pragma once

#include <map>

#include "actors/supervisor/roster.hpp"

namespace offstage {

/// The nodes that sessions can run on, this one first.
class Nodes {
 public:
  /// How many slots are free on each node that is up. This node's name is empty.
  using Vacancies = std::map<std::string, int>;

  void update(msg::NodeChanged change);

  /// Fails unless a session could run on the node, now or once it has a free slot.
  Result<> check(const std::string& wanted) const;

  Vacancies vacancies(int own_slots, Roster& roster) const;

  /// Takes a slot on the wanted node, or on the one with the most for `any`, and gives that node.
  static std::optional<std::string> take_slot(Vacancies& vacancies, const std::string& wanted);

  std::vector<NodeInfo> list(int own_slots, Roster& roster) const;

  const caf::actor& gateway() const { return gateway_; }

 private:
  std::map<std::string, NodeInfo> others_;
  std::string own_problem_;
  /// Set on a coordinating node.
  caf::actor gateway_;
};

}  // namespace offstage
