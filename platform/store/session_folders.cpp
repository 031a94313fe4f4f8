#include "platform/store/session_folders.hpp"

#include <fcntl.h>

#include "messages/text/text.hpp"
#include "platform/posix/fd.hpp"
#include "platform/store/policy_files.hpp"

namespace offstage::store {
namespace {

namespace fs = std::filesystem;

/// Small enough that a slow link's heartbeats are not held up behind it.
constexpr std::size_t part_bytes = std::size_t{256} << 10;

fs::path folder_of(const posix::Places& places, const SessionId& session) {
  return places.downloads() / session.text;
}

}  // namespace

Result<std::string> make_session_folder(const posix::Places& places, const SessionId& session) {
  ENSURE(posix::make_private_folder(folder_of(places, session)));
  return real_path(folder_of(places, session));
}

Result<FilePart> read_session_folder(const posix::Places& places, const SessionId& session,
                                     const FileQuery& query) {
  if (!is_plain_name(session.text) || (!query.name.empty() && !is_plain_name(query.name)))
    return fail(ErrorCode::bad_request, "the session has no file {}", quote(query.name));
  const fs::path folder = folder_of(places, session);
  FilePart part;
  if (query.name.empty()) {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator{folder, ignored}) {
      const std::string name = entry.path().filename();
      if (is_plain_name(name) && fs::is_regular_file(entry.symlink_status(ignored)))
        part.files.push_back({name, entry.file_size(ignored)});
    }
    std::ranges::sort(part.files, {}, &FilePart::Entry::name);
    return part;
  }
  const posix::Fd file{::open((folder / query.name).c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK)};
  part.bytes.resize(part_bytes);
  const ssize_t count =
      file ? ::pread(file.get(), part.bytes.data(), part_bytes, static_cast<off_t>(query.offset)) : -1;
  if (count < 0) return posix::fail_errno("read " + quote(query.name));
  part.bytes.resize(static_cast<std::size_t>(count));
  return part;
}

}  // namespace offstage::store
