#include "apps/cli/commands.hpp"
#include "messages/text/text.hpp"
#include "platform/posix/environment.hpp"
#include "platform/posix/fd.hpp"

namespace offstage::cli {

Result<Exit> doctor(const Options& options) {
  const std::string program = posix::sibling_program("offstage-doctor");
  ::execl(program.c_str(), program.c_str(), options.json ? "--json" : nullptr, nullptr);
  return posix::fail_errno("start " + quote(program));
}

}  // namespace offstage::cli
