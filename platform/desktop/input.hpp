#pragma once

#include "platform/desktop/desk.hpp"

namespace offstage::desktop {

std::shared_ptr<Input> make_input(std::unique_ptr<Desk> desk);

}  // namespace offstage::desktop
