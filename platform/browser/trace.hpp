#pragma once

#include "platform/browser/tabs.hpp"

namespace offstage::browser {

Result<> start_trace(Tabs& tabs, const Deadline& deadline);

/// The trace in Chromium's JSON format, redacted, with only the events of the session's own pages.
Result<std::string> finish_trace(Tabs& tabs, const Deadline& deadline);

}  // namespace offstage::browser
