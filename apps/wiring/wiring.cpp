#include "apps/wiring/wiring.hpp"

#include <spdlog/logger.h>

#include "platform/browser/browser.hpp"
#include "platform/desktop/desktop.hpp"
#include "platform/desktop/exec_desktop.hpp"
#include "platform/image/codec.hpp"
#include "platform/llm/llm.hpp"
#include "platform/ocr/tesseract.hpp"
#include "platform/store/file_store.hpp"
#include "platform/store/own_registry.hpp"
#include "platform/store/policy_files.hpp"

namespace offstage {

Ports make_ports(const posix::Backend& backend, SettingsSource settings) {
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
  return {.settings = std::move(settings),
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

Result<Ports> make_ports(const posix::Path& folder, Settings settings, std::shared_ptr<spdlog::logger> log) {
  const auto places = posix::Places::of({{{"OFFSTAGE_HOME", std::filesystem::absolute(folder)}}});
  ENSURE(posix::make_private_folder(places.state));
  ENSURE(posix::make_private_folder(places.runtime));
  if (!log) log = std::make_shared<spdlog::logger>("offstage");
  const auto fixed = [shared = std::make_shared<const Settings>(std::move(settings))] { return shared; };
  return make_ports({std::make_shared<posix::Spawner>(), std::move(log), places},
                    std::make_shared<store::OwnRegistry>(places)->added_to(fixed));
}

}  // namespace offstage
