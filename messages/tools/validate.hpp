#pragma once

#include "messages/tools/table.hpp"

namespace offstage::tool {

/// Checks arguments against the tool's schema. Fails with `bad_request`, naming the field and what it takes.
Result<> validate(const Spec& spec, const Json& arguments);

}  // namespace offstage::tool
