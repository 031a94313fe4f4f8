#pragma once

#include "messages/model/action.hpp"
#include "messages/model/element.hpp"
#include "messages/model/error.hpp"

namespace offstage {

/// In a text that is written line by line, `select` means some of its words, and not an option.
inline bool selects_phrase(const Action& action, const Element& element) {
  return action.verb == Verb::select &&
         (element.role == Role::heading || (element.role == Role::textbox && element.is(State::multiline)));
}

/// Fails unless the phrase stands in the element's text just once.
Result<> check_phrase(const Element& element, std::string_view phrase);

}  // namespace offstage
