#pragma once

#include "messages/workflow/workflow.hpp"

namespace offstage {

/// Refuses, for a batch, a step that has no expectation though the file alone shows it to be consequential.
/// The gate judges the others from the live element.
Result<> check_expectations(const Steps& steps);

}  // namespace offstage
