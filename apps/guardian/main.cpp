#include <cstdio>
#include <string_view>

#include "apps/guardian/guardian.hpp"

int main(int count, char** values) {
  const std::span arguments{values, static_cast<std::size_t>(count)};
  const std::string_view mode = count > 1 ? arguments[1] : "";
  if (mode == "hold") return offstage::guardian::hold();
  if (mode == "run" && count > 3) return offstage::guardian::run(arguments[2], arguments.subspan(3));
  std::fputs("offstage-guardian cleans up after Offstage's daemon, which starts it.\n", stderr);
  return 2;
}
