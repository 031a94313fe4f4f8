#include "messages/model/session.hpp"

namespace offstage {
namespace {

constexpr std::size_t actions_remembered = 10;

}  // namespace

void Progress::count_action(std::string description) {
  ++actions;
  last_actions.push_back(std::move(description));
  if (last_actions.size() > actions_remembered) last_actions.pop_front();
}

std::string Progress::summary() const {
  if (actions == 0) return "No action was sent.";
  std::string text = fmt::format("Nothing was undone. Actions sent: {}", actions);
  if (std::cmp_greater(actions, last_actions.size())) text += ", ending with";
  for (const auto& action : last_actions) text += "\n- " + action;
  return text;
}

Error ended_early(std::string_view why, const Progress& progress) {
  return {ErrorCode::stopped,
          fmt::format("the session ended: {}. Ask the person before going on. {}", why, progress.summary())};
}

}  // namespace offstage
