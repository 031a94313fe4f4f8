#pragma once

#include <memory>

#include "messages/tools/calls.hpp"
#include "messages/tools/table.hpp"
#include "messages/workflow/template.hpp"

namespace offstage {

inline constexpr int workflow_format = 1;

struct WorkflowStep {
  /// Its place in its list, from 1.
  int number = 0;
  tool::Call call;
  /// A text that must appear as a result of the step; empty for none.
  std::string expect;
  /// How long to wait for its target, and then for its expectation.
  Duration patience{};
};

using Steps = std::vector<WorkflowStep>;

/// A workflow file. Every error is `bad_request`, and names the step and field.
class Workflow {
 public:
  /// `given` replaces the file's defaults.
  static Result<Workflow> parse(std::string_view text, const Values& given = {});

  const std::string& goal() const { return goal_; }

  Result<Steps> setup() const;

  /// The steps, with a row's values in place of the defaults.
  Result<Steps> steps(const Values& row = {}) const;

  /// The values that a row must give: those that the steps use, unless they were given for the whole run.
  const std::set<std::string>& row_values() const { return row_values_; }

  /// A line for each step as it is written, for a person to review.
  std::vector<std::string> outline() const;

  /// The file's content, whatever its white space.
  std::string content() const;

 private:
  Result<Steps> instantiate(const std::string& list, const Values& values) const;

  std::shared_ptr<const tool::Json> file_;
  std::string goal_;
  Values values_;
  std::set<std::string> row_values_;
};

/// The applications, files and sites that steps open.
std::set<std::string> places_of(const Steps& steps);

}  // namespace offstage
