#include "messages/text/fold.hpp"

#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

namespace offstage {

std::string fold(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  std::string folded;
  icu::StringByteSink<std::string> sink{&folded};
  icu::Normalizer2::getNFKCCasefoldInstance(status)->normalizeUTF8(0, text, sink, nullptr, status);
  // Applications write curly quotes where people type straight ones.
  for (const auto& [curly, straight] : {std::pair{"‘", "'"}, {"’", "'"}, {"“", "\""}, {"”", "\""}}) {
    for (std::size_t at = 0; (at = folded.find(curly, at)) != std::string::npos;)
      folded.replace(at, std::string_view{curly}.size(), straight);
  }
  return folded;
}

std::string lower_case(std::string_view text) {
  std::string lower;
  return icu::UnicodeString::fromUTF8(text).toLower(icu::Locale::getRoot()).toUTF8String(lower);
}

bool contains_folded(std::string_view text, std::string_view folded_part) {
  return fold(text).find(folded_part) != std::string::npos;
}

}  // namespace offstage
