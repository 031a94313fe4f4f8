#pragma once

#include "platform/ports/policy.hpp"
#include "platform/posix/spawner.hpp"

namespace offstage::ocr {

/// Runs the `tesseract` program for each image.
Ocr tesseract(std::shared_ptr<posix::Spawner> spawner);

}  // namespace offstage::ocr
