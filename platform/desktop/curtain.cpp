#include "platform/desktop/curtain.hpp"

#include "messages/policy/lists.hpp"
#include "messages/policy/screening.hpp"

namespace offstage::desktop {
namespace {

Result<> add_blocked(Desk& desk, Covers& covers, const Deadline& deadline) {
  TRY(const SharedSettings settings, desk.stage().settings());
  TRY(const auto targets, desk.list(deadline));
  TRY(const auto windows, x11::top_levels(desk.x(), deadline));
  for (const x11::TopLevel& window : windows) {
    if (!window.unmanaged) continue;
    TRY(const int pid, x11::pid_of(desk.x(), window.id, deadline));
    const auto known =
        std::ranges::find(targets, pid, [](const Target& target) { return target.client.pid; });
    const App app = known == targets.end() ? app_of(pid, {}, "", {}) : known->window.app;
    if (!check_app(*settings, app)) covers.areas.push_back(window.bounds);
  }
  return {};
}

}  // namespace

Result<Image> behind_curtain(Desk& desk, const std::function<Result<Image>()>& grab,
                             const Deadline& deadline) {
  // One may open or close while the pixels are read.
  Covers covers;
  ENSURE(add_blocked(desk, covers, deadline));
  TRY(Image image, grab());
  ENSURE(add_blocked(desk, covers, deadline));
  apply(covers, image);
  return image;
}

}  // namespace offstage::desktop
