#include "tests/support/xorg.hpp"

#include "tests/support/catch.hpp"

namespace offstage::test {

std::vector<std::string> dummy_xorg(const posix::Path& folder, const std::string& more_sections) {
  constexpr auto sections = R"(
Section "ServerFlags"
  Option "AutoAddDevices" "false"
EndSection
Section "Device"
  Identifier "card"
  Driver "dummy"
  VideoRam 64000
EndSection
)";
  must(posix::replace_file(folder / "xorg.conf", sections + more_sections));
  return {"/usr/lib/xorg/Xorg", "-config", folder / "xorg.conf", "-logfile", folder / "log",
          "-extension",         "GLX",     "-novtswitch",        "-sharevts"};
}

}  // namespace offstage::test
