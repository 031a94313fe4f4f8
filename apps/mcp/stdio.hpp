#pragma once

#include <string>

#include "messages/model/environment.hpp"
#include "messages/model/error.hpp"

namespace offstage::mcp {

/// Serves MCP on standard input and output until the client closes them.
Result<> serve_stdio(Environment environment, std::string agent);

}  // namespace offstage::mcp
