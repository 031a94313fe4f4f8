#pragma once

#include <functional>
#include <memory>

#include <spdlog/fwd.h>

#include "platform/ports/image_codec.hpp"
#include "platform/ports/model.hpp"
#include "platform/ports/policy.hpp"
#include "platform/ports/store.hpp"
#include "platform/ports/surface.hpp"

namespace offstage {

/// All that the actors know of the outside world.
struct Ports {
  SettingsSource settings;
  /// Called by a surface's owner, once for the desktop and the browser and once for each private desktop.
  std::function<std::unique_ptr<Surface>(SurfaceKind)> make_surface;
  AppCatalog apps;
  std::shared_ptr<Store> store;
  ImageCodec convert_image;
  /// Gives a live frame as a JPEG. Raw pixels are shrunk to at most the given number a side.
  std::function<Result<Image>(const Image&, int)> encode_frame;
  std::shared_ptr<spdlog::logger> log;
  /// Whether the actors that call ports get threads of their own. Only ports that never block can do without.
  bool blocking = true;
  PolicyPorts policy;
  Model model;
  /// Gives the environment in which a program shows its windows on the `exec` surface.
  std::function<Result<Environment>(const Environment&, const Deadline&)> exec_environment;
};

using SharedPorts = std::shared_ptr<const Ports>;

}  // namespace offstage
