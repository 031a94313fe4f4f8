#pragma once

#include <cstdint>

namespace offstage {

/// What can be asked of a session's tabs after the fact.
enum class EvidenceKind : std::uint8_t { network, console, downloads, trace };

}  // namespace offstage
