#pragma once

#include <map>
#include <optional>
#include <vector>

#include "messages/model/keys.hpp"
#include "platform/x11/connection.hpp"

namespace offstage::x11 {

/// A symbol to type, with the modifiers to hold beyond those that the symbol itself needs.
struct Chord {
  xcb_keysym_t symbol = 0;
  std::uint8_t modifiers = 0;
};

/// A key, and the state in which it gives the wanted symbol.
struct Stroke {
  xcb_keycode_t key = 0;
  std::uint8_t modifiers = 0;
  std::uint8_t group = 0;
};

std::uint8_t modifier_mask(const Keys& keys);
Chord chord_of(const Keys& keys);
std::vector<Chord> chords_of(std::string_view text);

/// A keyboard's layouts as they are now.
class Keymap {
 public:
  /// XTEST's keyboard can have a map of its own. `device` is that, or nothing for the person's.
  static Result<Keymap> load(Connection& x, std::optional<int> device, const Deadline& deadline);

  /// Prefers the active layout, and few modifiers.
  std::optional<Stroke> find(Chord chord) const;

  /// The keys that have no symbols.
  const std::vector<xcb_keycode_t>& spare_keys() const { return spare_; }

 private:
  std::map<xcb_keysym_t, Stroke> strokes_;
  std::vector<xcb_keycode_t> spare_;
};

}  // namespace offstage::x11
