#include "platform/posix/installation.hpp"

#include <filesystem>

namespace offstage::posix {

std::string_view version() { return OFFSTAGE_VERSION; }

bool was_replaced() {
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/self/exe", unknown).native().ends_with(" (deleted)");
}

}  // namespace offstage::posix
