#pragma once

#include <memory>

#include <spdlog/fwd.h>

#include "platform/posix/places.hpp"
#include "platform/posix/spawner.hpp"

namespace offstage::posix {

/// What a back end is made with.
struct Backend {
  std::shared_ptr<Spawner> spawner;
  std::shared_ptr<spdlog::logger> log;
  Places places;
};

}  // namespace offstage::posix
