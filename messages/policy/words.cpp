#include "messages/policy/words.hpp"

#include <algorithm>
#include <map>

#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include "embedded/policy_words.hpp"
#include "messages/model/enum_names.hpp"
#include "messages/text/fold.hpp"
#include "messages/text/text.hpp"

namespace offstage {

struct Vocabulary {
  bool verb_first = false;
  bool unspaced = false;
  /// Each is a text to look for, with a space at each end where a word must end there. The longest is first.
  std::array<std::vector<std::string>, enum_names<Sense>.size()> patterns;

  const std::vector<std::string>& of(Sense sense) const {
    return patterns.at(static_cast<std::size_t>(sense));
  }
};

namespace {

constexpr auto npos = std::string::npos;
/// A longer name is prose, and its start says all that can be known of it.
constexpr std::size_t longest_label = 400;

/// Folded words with one space between them.
std::string words_of(std::string_view label) {
  std::u32string text = code_points(fold(label.substr(0, longest_label)));
  // Chinese, Japanese and Korean menus put the access key in brackets after the name.
  for (auto open = text.find(U'('); open != npos; open = text.find(U'(', open + 1)) {
    if (open + 2 < text.size() && text[open + 2] == U')') text.replace(open, 3, U" ");
  }
  icu::UnicodeString words;
  bool in_word = false;
  for (const char32_t point : text) {
    // Folding cannot tell which of Turkish's two i's a capital stood for.
    if (point == U'\u0307') continue;
    const auto letter = static_cast<UChar32>(point == U'ı' ? U'i' : point);
    const bool wordy = (U_GET_GC_MASK(letter) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) != 0;
    if (wordy && !in_word && words.length() > 0) words.append(u' ');
    if (wordy) words.append(letter);
    in_word = wordy;
  }
  std::string result;
  return words.toUTF8String(result);
}

void add_line(Vocabulary& vocabulary, std::string_view line) {
  const auto colon = line.find(':');
  auto& patterns =
      vocabulary.patterns.at(static_cast<std::size_t>(parse_enum<Sense>(line.substr(0, colon)).value()));
  for (std::string_view entry : split(line.substr(colon + 1), ',')) {
    entry = trim(entry);
    const auto edge = [&](bool goes_on) { return goes_on || vocabulary.unspaced ? "" : " "; };
    patterns.push_back(edge(entry.starts_with('*')) + words_of(entry) + edge(entry.ends_with('*')));
  }
  std::ranges::sort(patterns, std::greater{}, &std::string::size);
}

const std::map<std::string, Vocabulary, std::less<>>& vocabularies() {
  static const auto all = [] {
    std::map<std::string, Vocabulary, std::less<>> read;
    Vocabulary* current = nullptr;
    for (const std::string_view line : split(embedded::policy_words, '\n')) {
      if (line.starts_with('[')) {
        current = &read[std::string{line.substr(1, line.find(']') - 1)}];
        *current = {.verb_first = line.ends_with("verb-first"), .unspaced = line.ends_with("unspaced")};
      } else if (current != nullptr && !line.empty()) {
        add_line(*current, line);
      }
    }
    return read;
  }();
  return all;
}

bool holds(const Vocabulary& vocabulary, Sense sense, std::string_view text) {
  return std::ranges::any_of(vocabulary.of(sense),
                             [text](const std::string& pattern) { return text.find(pattern) != npos; });
}

/// Where the pattern stands in the text, widened to whole words in a language that has spaces.
std::pair<std::size_t, std::size_t> span_of(const Vocabulary& vocabulary, std::string_view text,
                                            std::size_t at, const std::string& pattern) {
  if (vocabulary.unspaced) return {at, at + pattern.size()};
  return {text.rfind(' ', at) + 1, text.find(' ', at + pattern.size() - 1)};
}

/// Blanks out each such word. True if there was one.
bool strike(const Vocabulary& vocabulary, Sense sense, std::string& text) {
  bool any = false;
  for (const std::string& pattern : vocabulary.of(sense)) {
    for (auto at = text.find(pattern); at != npos; at = text.find(pattern)) {
      const auto [begin, end] = span_of(vocabulary, text, at, pattern);
      text.replace(begin, end - begin, " ");
      any = true;
    }
  }
  return any;
}

}  // namespace

Wording::Wording(std::string_view label, std::string_view language)
    : text_{" " + words_of(label) + " "}, vocabularies_{&vocabularies().at("en")} {
  const std::string code = fold(language.substr(0, language.find_first_of("-_")));
  if (code.empty() || code == "en") return;
  const auto found = vocabularies().find(code);
  covered_ = found != vocabularies().end();
  if (covered_) vocabularies_.push_back(&found->second);
}

bool Wording::has_letters() const { return text_.find_first_not_of(" 0123456789") != npos; }

std::size_t Wording::word_count() const {
  return static_cast<std::size_t>(std::ranges::count(text_, ' ')) - 1;
}

bool Wording::has(Sense sense) const {
  return std::ranges::any_of(vocabularies_,
                             [&](const Vocabulary* words) { return holds(*words, sense, text_); });
}

bool Wording::leads_with(Sense sense) const {
  return std::ranges::any_of(vocabularies_, [&](const Vocabulary* words) {
    return std::ranges::any_of(words->of(sense), [&](const std::string& pattern) {
      const auto first = text_.find(pattern);
      if (first == npos) return false;
      return span_of(*words, text_, first, pattern).first == 1 ||
             (!words->verb_first &&
              span_of(*words, text_, text_.rfind(pattern), pattern).second == text_.size() - 1);
    });
  });
}

bool Wording::is_only(Sense sense) const {
  return std::ranges::any_of(vocabularies_, [&](const Vocabulary* words) {
    std::string rest = text_;
    if (!strike(*words, sense, rest)) return false;
    if (sense == Sense::place) strike(*words, Sense::filler, rest);
    return rest.find_first_not_of(' ') == npos;
  });
}

bool has_in_any_language(std::string_view label, Sense sense) {
  const std::string text = " " + words_of(label) + " ";
  return std::ranges::any_of(vocabularies(),
                             [&](const auto& entry) { return holds(entry.second, sense, text); });
}

}  // namespace offstage
