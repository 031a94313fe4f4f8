#include "apps/daemon/wiring.hpp"

#include "platform/browser/browser.hpp"
#include "platform/desktop/desktop.hpp"
#include "platform/image/codec.hpp"
#include "platform/store/file_store.hpp"
#include "platform/store/policy_files.hpp"
#include "platform/store/settings_file.hpp"

namespace offstage::daemon {

Ports make_ports(const posix::Backend& backend) {
  const auto make_surface = [backend](SurfaceKind kind) -> std::unique_ptr<Surface> {
    switch (kind) {
      case SurfaceKind::desktop: return desktop::make_desktop_surface(backend);
      case SurfaceKind::private_: return desktop::make_private_surface(backend);
      case SurfaceKind::browser: return browser::make_browser_surface(backend);
      case SurfaceKind::exec: break;
    }
    return nullptr;
  };
  return {.settings = store::settings_from(backend.places.config_file),
          .make_surface = make_surface,
          .apps = desktop::installed_apps,
          .store = store::make_file_store(backend.places.state),
          .convert_image = image::convert,
          .log = backend.log,
          .policy = store::policy_files(backend.places)};
}

}  // namespace offstage::daemon
