#pragma once

#include "platform/browser/page.hpp"

namespace offstage::browser {

/// See `Input::pass_on`.
Result<std::optional<Prompt>> pass_on(const Page& page, std::span<const HandInput> inputs);

}  // namespace offstage::browser
