#pragma once

#include <string>

#include "messages/model/task.hpp"
#include "messages/wire/json.hpp"

namespace offstage::agent {

/// `3 steps, 5210 tokens in (4096 cached) and 88 out; 2.4 s model, 0.3 s Offstage, 0.0 s waiting`, for a
/// result that has a cost.
std::string describe_cost(const TaskResult& result);

Json encode(const TaskResult& result);

}  // namespace offstage::agent
