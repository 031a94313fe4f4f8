#include "platform/desktop/pixel_text.hpp"

#include <algorithm>

#include "messages/image/pixels.hpp"
#include "messages/text/text.hpp"

namespace offstage::desktop {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view key_prefix = "pixels ";
constexpr std::size_t readings_kept = 32;
/// A screen full of text takes longer than an application is given to answer.
constexpr auto recognition_limit = 60s;
/// In character widths: more than a space in a terminal, and less than the room between a menu bar's items.
constexpr double phrase_gap = 1.7;

std::size_t hash_of(const Image& image, Rect area) {
  return std::hash<std::string>{}(crop(image, area).bytes);
}

bool is_digit(char character) { return character >= '0' && character <= '9'; }

/// Borders and icons are recognised as punctuation.
bool is_wordless(const Word& phrase) {
  return std::ranges::all_of(phrase.text,
                             [](unsigned char byte) { return std::ispunct(byte) != 0 || byte == ' '; });
}

/// Cuts a line where its words stand apart, as those of neighbouring controls do. A number stays whole, so
/// that the privacy filter knows it.
std::vector<Word> phrases_in(const TextLine& line) {
  double width = 0;
  double characters = 0;
  for (const auto& [text, box] : line.words) {
    width += box.width;
    characters += static_cast<double>(count_characters(text));
  }
  std::vector<Word> phrases;
  for (const Word& word : line.words) {
    Word* last = phrases.empty() ? nullptr : &phrases.back();
    const bool joins =
        last != nullptr && ((word.box.x - last->box.x - last->box.width) * characters < phrase_gap * width ||
                            (is_digit(last->text.back()) && is_digit(word.text.front())));
    if (!joins) {
      phrases.push_back({word.text, {word.box.x, line.box.y, word.box.width, line.box.height}});
      continue;
    }
    last->text += " " + word.text;
    last->box.width = word.box.x + word.box.width - last->box.x;
  }
  std::erase_if(phrases, is_wordless);
  return phrases;
}

}  // namespace

bool PixelText::owns(const ElementKey& key) { return key.text.starts_with(key_prefix); }

ElementKey PixelText::key_for(const Word& phrase, const std::vector<Phrase>& earlier) {
  for (const auto& [element, pixels] : earlier) {
    if (element.name == phrase.text && element.box.contains(phrase.box.centre())) return element.key;
  }
  return {fmt::format("{}{}", key_prefix, ++last_key_)};
}

Result<const PixelText::Reading*> PixelText::refresh(WindowId window, const Image& image, Rect area,
                                                     const Deadline& deadline) {
  const auto known = std::ranges::find_if(
      readings_, [&](const Reading& reading) { return reading.window == window && reading.area == area; });
  Reading fresh{window, area, hash_of(image, area)};
  if (known != readings_.end() && known->pixels == fresh.pixels) return &*known;

  TRY(const auto lines,
      ocr_(crop(image, area), environment_, Deadline::after(recognition_limit, deadline.stop)));
  std::vector<Phrase> earlier;
  if (known != readings_.end()) {
    earlier = std::move(known->phrases);
    readings_.erase(known);
  }
  for (const TextLine& line : lines) {
    for (Word& phrase : phrases_in(line)) {
      phrase.box.x += area.x;
      phrase.box.y += area.y;
      fresh.phrases.push_back({{.key = key_for(phrase, earlier),
                                .role = Role::text,
                                .name = phrase.text,
                                .states = {State::clickable, State::from_pixels},
                                .box = phrase.box},
                               hash_of(image, phrase.box)});
    }
  }
  if (readings_.size() == readings_kept) readings_.pop_front();
  return &readings_.emplace_back(std::move(fresh));
}

Result<std::vector<Element>> PixelText::read(WindowId window, const Image& image, Rect area,
                                             const Deadline& deadline) {
  const std::scoped_lock lock{mutex_};
  std::vector<Element> elements;
  area = area.intersection(bounds_of(image));
  if (area.empty()) return elements;
  TRY(const Reading* reading, refresh(window, image, area, deadline));
  std::ranges::transform(reading->phrases, std::back_inserter(elements), &Phrase::element);
  return elements;
}

Result<Element> PixelText::find(WindowId window, const Image& image, const ElementKey& key,
                                const Deadline& deadline) {
  const std::scoped_lock lock{mutex_};
  const auto phrase_in = [&key](const Reading& reading) -> const Phrase* {
    const auto found =
        std::ranges::find(reading.phrases, key, [](const Phrase& one) { return one.element.key; });
    return found == reading.phrases.end() ? nullptr : &*found;
  };
  const auto reading = std::ranges::find_if(readings_, phrase_in);
  const Phrase* phrase = reading == readings_.end() ? nullptr : phrase_in(*reading);
  // A highlight changes a phrase's pixels, and not its words.
  if (phrase != nullptr && phrase->pixels != hash_of(image, phrase->element.box)) {
    TRY(const Reading* fresh, refresh(window, image, reading->area, deadline));
    phrase = phrase_in(*fresh);
  }
  if (phrase != nullptr) return phrase->element;
  return fail(ErrorCode::stale_ref, "the window no longer shows those words there; read it again");
}

}  // namespace offstage::desktop
