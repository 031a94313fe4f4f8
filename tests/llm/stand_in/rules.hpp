#pragma once

#include <string>

#include "messages/settings/settings.hpp"
#include "messages/wire/json.hpp"

namespace offstage::test {

/// The first of the API's documented rules that a request breaks; empty if none. `replies` are the assistant
/// messages that the server has sent in this conversation, and `previous` is the last request that it
/// answered.
std::string broken_rule(ModelApi api, const Json& request, const Json& previous, const Json& replies);

}  // namespace offstage::test
