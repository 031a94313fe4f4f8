#pragma once

#include "apps/http/server.hpp"
#include "apps/mcp/http/hub.hpp"

namespace offstage::mcp {

inline constexpr const char* http_path = "/mcp";

/// Streamable HTTP, for both generations.
void add_routes(httplib::Server& http, Hub& hub);

}  // namespace offstage::mcp
