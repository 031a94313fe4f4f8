#pragma once

#include "actors/tracker/windows.hpp"

// Looks at windows for the policy's sake. None changes which window is the current one, or gives out a ref.

namespace offstage {

Result<Covers> survey(const Windows& windows, const msg::Survey& request);

/// The text of `screen_context`.
Result<std::string> glance(const Windows& windows, const CallContext& context);

}  // namespace offstage
