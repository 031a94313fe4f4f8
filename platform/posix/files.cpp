#include "platform/posix/files.hpp"

#include <array>
#include <cerrno>

#include <fcntl.h>
#include <sys/stat.h>

#include "messages/text/text.hpp"
#include "platform/posix/fd.hpp"

namespace offstage::posix {
namespace {

tl::unexpected<Error> cannot(std::string_view verb, const Path& path) {
  return fail_errno(fmt::format("{} {}", verb, quote(path.string())));
}

}  // namespace

Result<std::string> read_file(const Path& path) {
  const Fd file{::open(path.c_str(), O_RDONLY | O_CLOEXEC)};
  if (!file) return cannot("read", path);
  std::string content;
  std::array<char, 16384> chunk;
  while (const auto count = ::read(file.get(), chunk.data(), chunk.size())) {
    if (count < 0 && errno != EINTR) return cannot("read", path);
    if (count > 0) content.append(chunk.data(), static_cast<std::size_t>(count));
  }
  return content;
}

Result<std::string> read_file_if_any(const Path& path) {
  std::error_code error;
  const bool absent =
      std::filesystem::symlink_status(path, error).type() == std::filesystem::file_type::not_found;
  return absent ? std::string{} : read_file(path);
}

Result<> replace_file(const Path& path, std::string_view content) {
  std::error_code error;
  const Path real = std::filesystem::weakly_canonical(path, error);
  if (std::error_code absent; std::filesystem::is_other(real, absent)) {
    return fail(ErrorCode::bad_request, "{} is not a regular file", quote(path.string()));
  }
  std::string draft = real.string() + ".XXXXXX";
  Fd file{error ? -1 : ::mkostemp(draft.data(), O_CLOEXEC)};
  if (!file) return cannot("write", path);
  if (write_all(file, content) && ::fsync(file.get()) == 0) {
    file = {};
    if (::rename(draft.c_str(), real.c_str()) == 0) return {};
  }
  const auto failed = cannot("write", path);
  ::unlink(draft.c_str());
  return failed;
}

Result<> make_private_folder(const Path& path) {
  std::error_code ignored;
  std::filesystem::create_directories(path.parent_path(), ignored);
  if (::mkdir(path.c_str(), S_IRWXU) != 0 && errno != EEXIST) return cannot("make the folder", path);
  struct stat entry{};
  struct stat folder{};
  if (::lstat(path.c_str(), &entry) != 0 || ::stat(path.c_str(), &folder) != 0) return cannot("use", path);
  if (entry.st_uid != ::geteuid() || folder.st_uid != ::geteuid() || !S_ISDIR(folder.st_mode)) {
    return fail(ErrorCode::unavailable, "{} is not a folder that belongs to this user", quote(path.string()));
  }
  if (::chmod(path.c_str(), S_IRWXU) != 0) return cannot("protect", path);
  return {};
}

Result<TempFolder> TempFolder::make(std::string_view prefix, const Path& parent) {
  std::string name = parent / fmt::format("{}-XXXXXX", prefix);
  if (::mkdtemp(name.data()) == nullptr) return cannot("make a folder in", parent);
  return TempFolder{name};
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  if (!path_.empty()) std::filesystem::remove_all(path_, ignored);
}

}  // namespace offstage::posix
