#pragma once

#include "messages/workflow/rows.hpp"

namespace offstage {

/// Fails if the first row looks like a row of units, or the last like a row of totals. A spreadsheet's export
/// has them among the data, and entering either would be wrong.
Result<> check_no_stray_rows(const Rows& table);

}  // namespace offstage
