#include "apps/daemon/wiring.hpp"

#include "platform/browser/browser.hpp"
#include "platform/desktop/desktop.hpp"
#include "platform/desktop/exec_desktop.hpp"
#include "platform/image/codec.hpp"
#include "platform/llm/llm.hpp"
#include "platform/ocr/tesseract.hpp"
#include "platform/store/file_store.hpp"
#include "platform/store/policy_files.hpp"
#include "platform/store/settings_file.hpp"

namespace offstage::daemon {

Ports make_ports(const posix::Backend& backend) {
  const desktop::ExecDesktop exec{backend};
  const auto make_surface = [backend, exec](SurfaceKind kind) -> std::unique_ptr<Surface> {
    switch (kind) {
      case SurfaceKind::desktop: return desktop::make_desktop_surface(backend);
      case SurfaceKind::private_: return desktop::make_private_surface(backend);
      case SurfaceKind::browser: return browser::make_browser_surface(backend);
      case SurfaceKind::exec: return exec.make_surface();
    }
    return nullptr;
  };
  PolicyPorts policy = store::policy_files(backend.places);
  policy.ocr = ocr::tesseract(backend.spawner);
  return {.settings = store::settings_from(backend.places.config_file),
          .make_surface = make_surface,
          .apps = desktop::installed_apps,
          .store = store::make_file_store(backend.places.state),
          .convert_image = image::convert,
          .encode_frame = image::encode_frame,
          .log = backend.log,
          .policy = std::move(policy),
          .model = llm::make_model(),
          .exec_environment = std::bind_front(&desktop::ExecDesktop::environment_for, exec)};
}

}  // namespace offstage::daemon
