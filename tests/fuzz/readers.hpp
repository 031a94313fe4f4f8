#pragma once

#include <cstdlib>
#include <string_view>

#include "messages/wire/json.hpp"

// Each reader must take any bytes without a crash, a hang or an exception.

namespace offstage::fuzz {

/// Lines from an MCP client.
void read_mcp(std::string_view input);

/// Lines on the daemon's socket.
void read_socket(std::string_view input);

/// A workflow file, and after its first line a batch's rows, which also serve as its results.
void read_workflow(std::string_view input);

/// The body of a response from a model's server.
void read_reply(std::string_view input);

/// libFuzzer keeps the input on which a program aborts.
inline void require(bool condition) {
  if (!condition) std::abort();
}

}  // namespace offstage::fuzz
