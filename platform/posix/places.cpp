#include "platform/posix/places.hpp"

#include <unistd.h>

namespace offstage::posix {

Places Places::of(const Environment& environment) {
  if (const std::string own = environment.get("OFFSTAGE_HOME"); !own.empty()) {
    const Path home = (Path{environment.working_folder} / own).lexically_normal();
    return {home / "config.toml", home / "state", home / "run"};
  }
  const auto xdg = [&environment](std::string_view variable, std::string_view usual) {
    const Path set = environment.get(variable);
    return (set.is_absolute() ? set : Path{environment.get("HOME")} / usual) / "offstage";
  };
  return {xdg("XDG_CONFIG_HOME", ".config") / "config.toml", xdg("XDG_STATE_HOME", ".local/state"),
          fmt::format("/tmp/offstage-{}", ::geteuid())};
}

}  // namespace offstage::posix
