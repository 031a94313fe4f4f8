#include "apps/cli/commands.hpp"
#include "messages/text/text.hpp"
#include "platform/posix/environment.hpp"
#include "platform/posix/fd.hpp"

namespace offstage::cli {

Result<Exit> login(const Options& options) {
  const std::string program = posix::sibling_program("offstage-login");
  ::execl(program.c_str(), program.c_str(), options.agent.value_or("default").c_str(), options.value.c_str(),
          nullptr);
  return posix::fail_errno("start " + quote(program));
}

}  // namespace offstage::cli
