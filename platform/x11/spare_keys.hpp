#pragma once

#include "platform/x11/keymap.hpp"

namespace offstage::x11 {

/// Keys that have no symbols, lent for a while to symbols that no layout has.
class SpareKeys {
 public:
  explicit SpareKeys(const Keymap& keymap) : keymap_{keymap} {}

  /// The strokes for as many of the chords, from the first on, as the layouts and the spare keys can give.
  std::vector<Stroke> plan(std::span<const Chord> chords);

  bool any() const { return !lent_.empty(); }

  /// Changes the keyboard's map as planned.
  void lend(Connection& x) const;
  void take_back(Connection& x) const;

  /// The X requests that take the keys back, for someone else to send.
  std::string undoing() const;

 private:
  const Keymap& keymap_;
  std::map<xcb_keysym_t, xcb_keycode_t> lent_;
};

}  // namespace offstage::x11
