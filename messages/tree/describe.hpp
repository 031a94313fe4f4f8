#pragma once

#include <string>

#include "messages/model/enum_names.hpp"
#include "messages/model/target.hpp"
#include "messages/model/window.hpp"

namespace offstage {

/// `button "Save"`
std::string label(const Element& element);

/// The states worth a reader's tokens, each after a space.
std::string states_text(const Element& element);

/// `window 412/8 "notes.txt" (Mousepad, private)`, with a tab's address.
std::string describe(const Window& window);

}  // namespace offstage
