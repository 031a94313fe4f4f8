#include "tests/support/paths.hpp"

namespace offstage::test {

std::filesystem::path source_dir() { return OFFSTAGE_SOURCE_DIR; }

std::filesystem::path binary_dir() { return OFFSTAGE_BINARY_DIR; }

}  // namespace offstage::test
