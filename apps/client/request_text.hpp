#pragma once

#include <string>

#include "messages/wire/json.hpp"

namespace offstage::client {

/// An approval request, over several lines.
std::string request_text(const Json& request);

}  // namespace offstage::client
