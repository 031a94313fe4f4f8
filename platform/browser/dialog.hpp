#pragma once

#include "platform/browser/page.hpp"

// The browser's own boxes, which are in no page's tree.

namespace offstage::browser {

std::vector<Element> dialog_elements(const Dialog& dialog);

/// Fails with `not_actionable` for what is aimed at the page behind.
Result<Subject> examine_dialog(const Dialog& dialog, const Intent& intent);

Result<> act_on_dialog(const Page& page, const Dialog& dialog, const Action& action, const Subject& subject);

}  // namespace offstage::browser
