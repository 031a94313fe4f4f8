#include "platform/x11/keymap.hpp"

#include <bit>

#include <xkbcommon/xkbcommon-x11.h>

#include "messages/text/text.hpp"

namespace offstage::x11 {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// Shift and AltGr. A level that needs Control, Alt or a lock is not one to type with.
constexpr xkb_mod_mask_t typing_modifiers = XCB_MOD_MASK_SHIFT | XCB_MOD_MASK_5 | XCB_MOD_MASK_3;

std::optional<std::uint8_t> modifiers_for(xkb_keymap* map, xkb_keycode_t key, xkb_layout_index_t layout,
                                          xkb_level_index_t level) {
  std::array<xkb_mod_mask_t, 16> masks{};
  const std::size_t count =
      xkb_keymap_key_get_mods_for_level(map, key, layout, level, masks.data(), masks.size());
  for (const xkb_mod_mask_t mask : std::span{masks}.first(count)) {
    if ((mask & ~typing_modifiers) == 0) return static_cast<std::uint8_t>(mask);
  }
  return std::nullopt;
}

xcb_keysym_t symbol_of(char32_t character) {
  return character == U'\n' ? XKB_KEY_Return : xkb_utf32_to_keysym(character);
}

}  // namespace

std::uint8_t modifier_mask(const Keys& keys) {
  return (keys.shift ? XCB_MOD_MASK_SHIFT : 0) | (keys.ctrl ? XCB_MOD_MASK_CONTROL : 0) |
         (keys.alt ? XCB_MOD_MASK_1 : 0) | (keys.meta ? XCB_MOD_MASK_4 : 0);
}

Chord chord_of(const Keys& keys) {
  if (const auto characters = code_points(keys.key); characters.size() == 1) {
    return {symbol_of(characters.front()), modifier_mask(keys)};
  }
  static const std::map<std::string_view, std::string> x_names{
      {"Enter", "Return"}, {"PageUp", "Prior"}, {"PageDown", "Next"}, {"ContextMenu", "Menu"}};
  const auto renamed = x_names.find(keys.key);
  std::string name = renamed == x_names.end() ? keys.key : renamed->second;
  if (constexpr std::string_view arrow = "Arrow"; name.starts_with(arrow)) name.erase(0, arrow.size());
  return {xkb_keysym_from_name(name.c_str(), XKB_KEYSYM_CASE_INSENSITIVE), modifier_mask(keys)};
}

std::vector<Chord> chords_of(std::string_view text) {
  std::vector<Chord> chords;
  char32_t previous = 0;
  for (const char32_t character : code_points(text)) {
    if (character != U'\n' || previous != U'\r') chords.push_back({symbol_of(character)});
    previous = character;
  }
  return chords;
}

Result<Keymap> Keymap::load(Connection& x, std::optional<int> device, const Deadline& deadline) {
  const auto guard = watchdog(x.fd(), deadline);
  const Owned<xkb_context> context{xkb_context_new(XKB_CONTEXT_NO_DEFAULT_INCLUDES), xkb_context_unref};
  const int core = xkb_x11_get_core_keyboard_device_id(x.get());
  const Owned<xkb_keymap> owned{xkb_x11_keymap_new_from_device(context.get(), x.get(), device.value_or(core),
                                                               XKB_KEYMAP_COMPILE_NO_FLAGS),
                                xkb_keymap_unref};
  xkb_keymap* map = owned.get();
  const Owned<xkb_state> state{owned ? xkb_x11_state_new_from_device(map, x.get(), core) : nullptr,
                               xkb_state_unref};
  if (!state) return fail(ErrorCode::unavailable, "the keyboard's layout could not be read");

  const xkb_layout_index_t active = xkb_state_serialize_layout(state.get(), XKB_STATE_LAYOUT_EFFECTIVE);
  const auto cost = [active](const Stroke& stroke) {
    return std::pair{stroke.group != active, std::popcount(stroke.modifiers)};
  };
  Keymap keymap;
  // Toolkits take the lowest key code for "none".
  for (xkb_keycode_t key = xkb_keymap_min_keycode(map) + 1; key <= xkb_keymap_max_keycode(map); ++key) {
    const xkb_layout_index_t layouts = xkb_keymap_num_layouts_for_key(map, key);
    if (layouts == 0) keymap.spare_.push_back(static_cast<xcb_keycode_t>(key));
    for (xkb_layout_index_t group = 0; layouts > 0 && group < xkb_keymap_num_layouts(map); ++group) {
      const xkb_layout_index_t layout = group % layouts;
      for (xkb_level_index_t level = 0; level < xkb_keymap_num_levels_for_key(map, key, layout); ++level) {
        const xkb_keysym_t* symbols = nullptr;
        const auto modifiers = modifiers_for(map, key, layout, level);
        if (!modifiers || xkb_keymap_key_get_syms_by_level(map, key, layout, level, &symbols) != 1) continue;
        const Stroke stroke{static_cast<xcb_keycode_t>(key), *modifiers, static_cast<std::uint8_t>(group)};
        // Keys past the main block are missing from most keyboards, and Chromium ignores some of them.
        constexpr xkb_keycode_t last_common_key = 135;
        const auto [known, added] = keymap.strokes_.emplace(*symbols, stroke);
        if (!added && key <= last_common_key && cost(stroke) < cost(known->second)) known->second = stroke;
      }
    }
  }
  return keymap;
}

std::optional<Stroke> Keymap::find(Chord chord) const {
  const auto found = strokes_.find(chord.symbol);
  if (found == strokes_.end()) return std::nullopt;
  Stroke stroke = found->second;
  stroke.modifiers |= chord.modifiers;
  return stroke;
}

}  // namespace offstage::x11
