#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "messages/model/error.hpp"

namespace offstage::posix {

using Path = std::filesystem::path;

Result<std::string> read_file(const Path& path);

/// Empty if there is no such file.
Result<std::string> read_file_if_any(const Path& path);

/// Replaces the file in one step, so that no reader sees half of it. A link is followed, not replaced. Only
/// the user can read the new file.
Result<> replace_file(const Path& path, std::string_view content);

/// Makes the folder and its parents. Fails unless it belongs to the user, and closes it to everyone else.
Result<> make_private_folder(const Path& path);

/// A new private folder, removed with all that it holds when this is destroyed.
class TempFolder {
 public:
  static Result<TempFolder> make(std::string_view prefix,
                                 const Path& parent = std::filesystem::temp_directory_path());

  TempFolder(TempFolder&& other) noexcept : path_{std::exchange(other.path_, {})} {}
  ~TempFolder();

  const Path& path() const { return path_; }

 private:
  explicit TempFolder(Path path) : path_{std::move(path)} {}

  Path path_;
};

}  // namespace offstage::posix
