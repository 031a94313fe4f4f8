#include <array>
#include <cstdint>
#include <cstdlib>

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "apps/guardian/guardian.hpp"

namespace offstage::guardian {
namespace {

constexpr std::uint64_t reading =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
/// Making a socket is left free, because LibreOffice insists on one in /tmp.
constexpr std::uint64_t writing = LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                                  LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_DIR |
                                  LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_FIFO |
                                  LANDLOCK_ACCESS_FS_MAKE_SYM | LANDLOCK_ACCESS_FS_MAKE_CHAR |
                                  LANDLOCK_ACCESS_FS_MAKE_BLOCK | LANDLOCK_ACCESS_FS_REFER;
/// Landlock's third version, in Linux 6.2. Debian 12's headers are older.
constexpr std::uint64_t truncating = std::uint64_t{1} << 14U;

constexpr auto system_folders =
    std::to_array<const char*>({"/usr", "/etc", "/opt", "/proc", "/sys", "/var/cache/fontconfig",
                                "/var/lib/dbus", "/var/lib/libreoffice"});
constexpr auto devices =
    std::to_array<const char*>({"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"});

void allow(int rules, const char* path, std::uint64_t access) {
  const landlock_path_beneath_attr rule{access, path == nullptr ? -1 : ::open(path, O_PATH | O_CLOEXEC)};
  ::syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
}

}  // namespace

// NOLINTBEGIN(concurrency-mt-unsafe): there is one thread
bool confine_if_asked() {
  const char* folder = std::getenv("OFFSTAGE_CONFINED_TO");
  if (folder == nullptr) return true;
  const char* runtime = std::getenv("XDG_RUNTIME_DIR");
  const bool truncates =
      ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION) >= 3;
  const landlock_ruleset_attr handled{reading | writing | (truncates ? truncating : 0)};
  const int rules = static_cast<int>(::syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0));
  for (const char* path : system_folders) allow(rules, path, reading);
  for (const char* path : devices)
    allow(rules, path, LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE);
  for (const char* path : {folder, runtime}) allow(rules, path, handled.handled_access_fs);
  ::setenv("HOME", folder, 1);
  ::setenv("TMPDIR", runtime == nullptr ? folder : runtime, 1);
  ::unsetenv("XDG_DATA_HOME");
  return ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         ::syscall(SYS_landlock_restrict_self, rules, 0) == 0;
}
// NOLINTEND(concurrency-mt-unsafe)

}  // namespace offstage::guardian
