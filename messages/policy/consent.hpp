#pragma once

#include <cstdint>

namespace offstage {

/// On whose word an action goes ahead.
enum class Consent : std::uint8_t {
  /// Nobody's yet: the person must be asked.
  missing,
  policy,
  person,
  standing_approval,
  autopilot,
};

}  // namespace offstage
