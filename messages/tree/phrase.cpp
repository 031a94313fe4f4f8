#include "messages/tree/phrase.hpp"

#include "messages/policy/secret_text.hpp"
#include "messages/text/text.hpp"

namespace offstage {

Result<> check_phrase(const Element& element, std::string_view phrase) {
  if (phrase.empty()) return fail(ErrorCode::bad_request, "text: give the words to select");
  const std::string& text = element.role == Role::heading ? element.name : element.value;
  const std::size_t first = text.find(phrase);
  if (first == std::string::npos) {
    return fail(ErrorCode::no_element, "the text does not hold {}. Read it by its ref, and copy the words.",
                quote(phrase));
  }
  // The words may also stand in what is redacted, where the surface would find them first.
  if (text.find(redaction_mark) < first + phrase.size()) {
    return fail(ErrorCode::not_actionable,
                "words cannot be selected in or after a part that is redacted. Move the caret with keys.");
  }
  if (text.find(phrase, first + 1) == std::string::npos) return {};
  return fail(ErrorCode::ambiguous, "the text holds {} more than once. Give more of its words.",
              quote(phrase));
}

}  // namespace offstage
