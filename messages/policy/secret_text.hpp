#pragma once

#include <string_view>
#include <vector>

#include "messages/model/action.hpp"

namespace offstage {

/// Each `{{secret:NAME}}` in a text.
std::vector<SecretUse> find_secrets(std::string_view text);

}  // namespace offstage
