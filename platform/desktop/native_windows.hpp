#pragma once

#include <set>

#include "messages/model/window.hpp"
#include "platform/atspi/node.hpp"
#include "platform/atspi/registry.hpp"

namespace offstage::desktop {

/// A Wayland window. No compositor need tell of these, so all that is known comes from its application.
struct NativeWindow {
  WindowId id;
  atspi::Node frame;

  bool is_dialog() const { return frame.role != ATSPI_ROLE_FRAME; }
};

/// Their numbers lie above those of X windows.
inline constexpr std::uint64_t first_native_number = std::uint64_t{1} << 32U;

inline bool is_native(WindowId id) { return id.number >= first_native_number; }

/// Finds Wayland windows on the accessibility bus.
class NativeWindows {
 public:
  /// Those of every process but the `skipped`. An application that is slow to answer keeps the windows that
  /// it last had.
  Result<std::vector<NativeWindow>> list(atspi::Registry& registry, const std::set<int>& skipped,
                                         const Deadline& deadline);

  /// Those that one process has now.
  Result<std::vector<NativeWindow>> of_process(atspi::Registry& registry, int pid, const Deadline& deadline);

 private:
  struct Known {
    std::vector<NativeWindow> windows;
    bool slow = false;
  };

  /// Keeps the answers of those that give them in time. Fails unless all do.
  Result<> ask(atspi::Registry& registry, const std::vector<atspi::Member>& members,
               const Deadline& deadline);
  std::vector<NativeWindow> windows_of(const std::vector<atspi::Member>& members);

  /// By the application's name on the bus.
  std::map<std::string, Known> known_;
};

}  // namespace offstage::desktop
