#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "messages/model/approval.hpp"
#include "messages/settings/settings.hpp"
#include "messages/wire/json.hpp"

// MCP's messages. Up to 2025-11-25 a connection starts with a handshake. From 2026-07-28 the protocol is
// stateless, and each request carries the version and the client's capabilities.

namespace offstage::mcp {

enum class Generation : std::uint8_t { handshake, stateless };

enum class RpcError : std::int16_t {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  header_mismatch = -32020,
  unsupported_version = -32022,
};

inline constexpr const char* version_key = "io.modelcontextprotocol/protocolVersion";
inline constexpr const char* capabilities_key = "io.modelcontextprotocol/clientCapabilities";

/// What lies at a path of keys; null if nothing does.
const Json& at(const Json& json, std::initializer_list<const char*> path);

Generation generation_of(const Json& request);
bool is_handshake_version(std::string_view version);

/// The error that answers a stateless request whose version or capabilities are missing or unknown.
std::optional<Json> envelope_fault(const Json& request);

Json result_message(const Json& id, Json result, Generation generation);
Json error_message(const Json& id, RpcError code, std::string message);
Json notification(std::string_view method, Json params);

Json initialize_result(const Json& params);
Json discover_result();
Json tool_list(const Settings& settings, const std::string& agent, Generation generation);

/// From the daemon's reply to a call.
Json call_result(const Result<Json>& reply);

bool can_elicit(const Json& capabilities);

/// The method and the parameters that put one of the daemon's approval requests to the person.
Json elicitation(const Json& request);

/// Anything but a clear yes is a no.
Answer answer_of(const Json& elicited);

/// A name that nobody can guess.
std::string fresh_secret();

/// For the session that lasts as long as a client's connection.
std::string fresh_session_name();

}  // namespace offstage::mcp
