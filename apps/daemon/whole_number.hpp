#pragma once

#include <limits>

#include "messages/wire/json.hpp"

namespace offstage::daemon {

/// A request's field, which the JSON library would otherwise wrap round or cut to fit.
inline Result<int> whole_number(const Json& field, std::string_view name) {
  constexpr int most = std::numeric_limits<int>::max();
  if (!field.is_number_integer() || field.get<double>() < 0 || field.get<double>() > most)
    return fail(ErrorCode::bad_request, "{}: must be a whole number from 0 to {}", name, most);
  return field.get<int>();
}

}  // namespace offstage::daemon
