#include "platform/x11/spare_keys.hpp"

namespace offstage::x11 {
namespace {

void map_key(Connection& x, xcb_keycode_t key, xcb_keysym_t symbol) {
  // Given a capital alone, the server would make the key give its small letter.
  const std::array symbols{symbol, symbol};
  xcb_change_keyboard_mapping(x.get(), 1, key, symbols.size(), symbols.data());
}

}  // namespace

void SpareKeys::take_back(Connection& x) const {
  for (const auto& [symbol, key] : lent_) map_key(x, key, XCB_NO_SYMBOL);
}

std::vector<Stroke> SpareKeys::plan(std::span<const Chord> chords) {
  std::vector<Stroke> strokes;
  for (const Chord& chord : chords) {
    if (const auto stroke = keymap_.find(chord)) {
      strokes.push_back(*stroke);
      continue;
    }
    if (!lent_.contains(chord.symbol)) {
      if (lent_.size() == keymap_.spare_keys().size()) break;
      lent_.emplace(chord.symbol, keymap_.spare_keys()[lent_.size()]);
    }
    strokes.push_back({lent_[chord.symbol], chord.modifiers});
  }
  return strokes;
}

void SpareKeys::lend(Connection& x) const {
  for (const auto& [symbol, key] : lent_) map_key(x, key, symbol);
}

std::string SpareKeys::undoing() const {
  struct Request {
    xcb_change_keyboard_mapping_request_t head;
    std::array<xcb_keysym_t, 2> symbols{};
  };
  std::string requests;
  for (const auto& [symbol, key] : lent_) {
    const Request request{{XCB_CHANGE_KEYBOARD_MAPPING, 1, sizeof(Request) / 4, key, 2}};
    requests.append(reinterpret_cast<const char*>(&request), sizeof request);
  }
  return requests;
}

}  // namespace offstage::x11
