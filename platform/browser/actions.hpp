#pragma once

#include "platform/browser/reading.hpp"

namespace offstage::browser {

/// Sends an intent that has just been examined to its tab.
Result<> perform(const Page& page, const Intent& intent, const Examination& found);

/// Starts a navigation, and returns when it has an answer. False if that was a download.
Result<bool> go_to(const Page& page, const std::string& url);

}  // namespace offstage::browser
