#pragma once

#include <filesystem>

namespace offstage::test {

/// The top of the checkout, for fixtures.
std::filesystem::path source_dir();

/// The folder that holds the built programs.
std::filesystem::path binary_dir();

}  // namespace offstage::test
