#pragma once

#include "messages/model/action.hpp"
#include "platform/atspi/node.hpp"

namespace offstage::desktop {

/// A `no_route` with the way out. The reason ends in words that lead to that, such as "try again later, or".
tl::unexpected<Error> refuse(std::string_view reason);

/// The refusal of input that only keys, the pointer or a window manager could deliver.
tl::unexpected<Error> refuse_on_wayland();

/// Refuses the keys that the X server itself would act on.
Result<> check_keys(const Action& action);

/// Refuses what would disturb the person by any route: using their clipboard, or opening a menu.
Result<> check_manners(const Intent& intent, const Subject& subject, atspi::Toolkit toolkit);

}  // namespace offstage::desktop
