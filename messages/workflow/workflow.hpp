#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "messages/tools/calls.hpp"

namespace offstage {

struct WorkflowStep {
  tool::Call call;
  /// A text that must appear as a result of the step; empty for none.
  std::string expect;
};

/// A workflow file with its values filled in.
struct Workflow {
  std::string goal;
  std::vector<WorkflowStep> setup;
  std::vector<WorkflowStep> steps;
};

using Values = std::map<std::string, std::string>;

/// Reads a workflow file. `values` replace its defaults. Fails with `bad_request`, naming the step and field.
Result<Workflow> parse_workflow(std::string_view text, const Values& values);

}  // namespace offstage
