#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace offstage {

/// The lists of words.txt.
enum class Sense : std::uint8_t { pay, access, commit, edit, go, place, dismiss, message, and_, filler };

struct Vocabulary;

/// The words on a control, read in its language and in English, which is what an untranslated label is in.
class Wording {
 public:
  /// `language` is a tag such as `de` or `pt-BR`. An empty one is taken for English.
  Wording(std::string_view label, std::string_view language);

  /// Whether there is a vocabulary for the language.
  bool covered() const { return covered_; }
  bool has_letters() const;
  std::size_t word_count() const;

  bool has(Sense sense) const;

  /// Whether such a word stands where the language puts a label's verb.
  bool leads_with(Sense sense) const;

  /// Whether the label holds nothing but such words.
  bool is_only(Sense sense) const;

 private:
  /// Folded, with a space before, between and after the words.
  std::string text_;
  std::vector<const Vocabulary*> vocabularies_;
  bool covered_ = true;
};

/// Whether the label has such a word in any language that is covered.
bool has_in_any_language(std::string_view label, Sense sense);

}  // namespace offstage
