#pragma once

#include <chrono>

namespace offstage::limits {

using namespace std::chrono_literals;

/// For a question to an application. One that takes longer is `not_responding`.
inline constexpr auto answer = 4500ms;
/// For the work that an action started, such as a page's load.
inline constexpr auto settling = 20s;
/// For starting a surface or an application, and for sending an action.
inline constexpr auto sending = 60s;
/// Added to `sending` for each byte that is typed.
inline constexpr auto typing_a_byte = 5ms;
inline constexpr auto approval = 5min;
inline constexpr auto idle_session = 30min;
inline constexpr auto idle_lease = 30s;
/// Between tries to listen for members, or to reach the coordinating node.
inline constexpr auto cluster_retry = 1s;

}  // namespace offstage::limits
