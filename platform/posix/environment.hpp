#pragma once

#include <optional>

#include "messages/model/environment.hpp"
#include "platform/posix/files.hpp"

namespace offstage::posix {

/// This process's variables and working folder.
Environment current_environment();

/// The executable that `name` means: itself if it holds a slash, else the first on the `PATH` of `variables`.
std::optional<Path> find_program(std::string_view name, const Variables& variables);

/// A program that is installed beside the running one.
Path sibling_program(std::string_view name);

}  // namespace offstage::posix
