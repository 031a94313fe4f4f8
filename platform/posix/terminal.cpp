#include "platform/posix/terminal.hpp"

#include <unistd.h>

#include "messages/text/text.hpp"
#include "platform/posix/files.hpp"

namespace offstage::posix {
namespace {

int parent_of(int pid) {
  const std::string stat = read_file(fmt::format("/proc/{}/stat", pid)).value_or("");
  // After the program's name in brackets come a space, the state and the parent.
  const auto fields = split(std::string_view{stat}.substr(stat.rfind(')') + 1), ' ');
  return fields.size() > 2 ? parse_number<int>(fields[2]).value_or(0) : 0;
}

Path program_of(int pid) {
  std::error_code unknown;
  return std::filesystem::read_symlink(fmt::format("/proc/{}/exe", pid), unknown);
}

}  // namespace

std::vector<int> terminal_processes() {
  if (::isatty(STDOUT_FILENO) != 1 && ::isatty(STDERR_FILENO) != 1) return {};
  // An emulator starts the session's leader, and an editor with a terminal does so from a helper of its own.
  std::vector<int> pids{parent_of(::getsid(0))};
  const Path emulator = program_of(pids.front());
  while (!emulator.empty() && program_of(parent_of(pids.back())) == emulator)
    pids.push_back(parent_of(pids.back()));
  std::erase(pids, 0);
  return pids;
}

}  // namespace offstage::posix
