#pragma once

#include "platform/desktop/desk.hpp"

namespace offstage::desktop {

std::shared_ptr<Reader> make_reader(std::unique_ptr<Desk> desk);
std::shared_ptr<Capture> make_capture(std::unique_ptr<Desk> desk);

}  // namespace offstage::desktop
