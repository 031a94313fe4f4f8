#include "platform/store/file_ledger.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "messages/text/text.hpp"
#include "platform/posix/fd.hpp"

namespace offstage::store {
namespace {

/// The file itself is replaced at every write, so the lock is on another beside it.
posix::Path lock_of(const posix::Path& file) {
  return file.parent_path() / ("." + file.filename().string() + ".lock");
}

class FileLedger : public Ledger {
 public:
  FileLedger(posix::Path file, posix::Fd lock) : file_{std::move(file)}, lock_{std::move(lock)} {}
  ~FileLedger() override { ::unlink(lock_of(file_).c_str()); }

  Result<std::string> read() override { return posix::read_file_if_any(file_); }

  Result<> write(std::string_view text) override {
    ENSURE(posix::replace_file(file_, text));
    const posix::Fd folder{::open(file_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (::fsync(folder.get()) != 0) return posix::fail_errno("sync " + quote(file_.string()));
    return {};
  }

 private:
  posix::Path file_;
  posix::Fd lock_;
};

}  // namespace

Result<std::shared_ptr<Ledger>> open_ledger(const posix::Path& file) {
  std::error_code unresolved;
  const posix::Path real = std::filesystem::weakly_canonical(file, unresolved);
  posix::Fd lock{unresolved ? -1
                            : ::open(lock_of(real).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)};
  if (!lock) return posix::fail_errno("write beside " + quote(file.string()));
  // A lock on a file that its last holder has just removed would exclude nobody.
  struct stat held{};
  if (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0 || ::fstat(lock.get(), &held) != 0 || held.st_nlink == 0) {
    return fail(ErrorCode::busy, "another batch is writing to {}", quote(file.string()));
  }
  return std::make_shared<FileLedger>(real, std::move(lock));
}

}  // namespace offstage::store
