#pragma once

#include "messages/settings/settings.hpp"
#include "platform/llm/http.hpp"

namespace offstage::llm {

/// What a response other than 200 means. The code is `not_responding` if another attempt may do better,
/// `no_route` if the model takes no images, and otherwise `unavailable`. The message never holds `key`.
Error complaint_of(const Response& response, const Settings::Model& model, const std::string& key);

}  // namespace offstage::llm
