#include "platform/desktop/manners.hpp"

#include <algorithm>
#include <set>

#include "messages/text/fold.hpp"

namespace offstage::desktop {
namespace {

using atspi::Toolkit;

const std::set<std::string_view> clipboard_keys{
    "ctrl+c",       "ctrl+x",      "ctrl+v",       "ctrl+shift+c", "ctrl+shift+x",
    "ctrl+shift+v", "ctrl+Insert", "shift+Insert", "shift+Delete", "ctrl+alt+shift+v"};

/// Copy, cut and paste, as menus in the major languages start them.
// clang-format off
constexpr auto clipboard_words = std::to_array<std::string_view>({
    "copy", "cut", "paste", "kopieren", "ausschneiden", "einfügen", "copier", "couper", "coller", "copiar",
    "cortar", "pegar", "recortar", "colar", "copia", "taglia", "incolla", "kopiëren", "knippen", "plakken",
    "kopiuj", "skopiuj", "wytnij", "wklej", "kopyala", "kes", "yapıştır", "копировать", "вырезать", "вставить",
    "复制", "剪切", "粘贴", "複製", "剪下", "貼上", "コピー", "切り取り", "貼り付け", "복사", "잘라내기", "붙여넣기", "نسخ", "قص", "لصق"});
// clang-format on

bool uses_clipboard(const Element& element) {
  if (element.role != Role::button && element.role != Role::menuitem) return false;
  if (clipboard_keys.contains(element.shortcut)) return true;
  const std::string name = fold(element.name);
  const std::string first = name.substr(0, name.find_first_of(" (."));
  return name.find("clipboard") != std::string::npos ||
         std::ranges::any_of(clipboard_words,
                             [&first](std::string_view word) { return fold(word) == first; });
}

bool opens_menu(const Element& element) {
  return element.is(State::haspopup) || element.role == Role::combobox;
}

bool keys_open_menu(const Keys& keys, const Subject& subject, Toolkit toolkit) {
  if (subject.activates) return opens_menu(*subject.activates);
  if (keys.key == "ContextMenu" || keys.key == "F10") return true;
  // Alt and a letter is a mnemonic, which outside a dialog belongs to the menu bar.
  const bool mnemonic = keys.alt && !keys.ctrl && keys.key.size() == 1 && std::isalpha(keys.key.front()) != 0;
  if (mnemonic && !subject.window.owner && toolkit != Toolkit::xterm) return true;
  const bool opening_key = keys.key == "Space" || keys.key == "F4" || (keys.alt && keys.key == "ArrowDown");
  return opening_key && subject.element && opens_menu(*subject.element);
}

/// Whether a right click is all but certain to open a menu.
bool has_context_menu(const Subject& subject, Toolkit toolkit) {
  if (atspi::is_browser(toolkit) || toolkit == Toolkit::libreoffice) return true;
  return subject.element && subject.element->role != Role::canvas && subject.element->role != Role::button &&
         subject.element->role != Role::img && subject.element->role != Role::group;
}

}  // namespace

tl::unexpected<Error> refuse(std::string_view reason) {
  return fail(ErrorCode::no_route, "{} open the application on the private desktop, where all input works",
              reason);
}

tl::unexpected<Error> refuse_on_wayland() {
  return refuse(
      "Wayland lets no such input through to this window; click buttons and menu items by name and use fill, "
      "or have the person save and close the document, and then");
}

Result<> check_keys(const Action& action) {
  const Keys& keys = action.keys;
  const bool function_key = keys.key.size() > 1 && keys.key.front() == 'F';
  if (action.verb == Verb::shortcut && keys.ctrl && keys.alt && (function_key || keys.key == "Backspace")) {
    return fail(ErrorCode::no_route, "{} is for the display server, not for an application", to_string(keys));
  }
  return {};
}

Result<> check_manners(const Intent& intent, const Subject& subject, Toolkit toolkit) {
  const Verb verb = intent.action.verb;
  const bool clicks = verb == Verb::click || verb == Verb::double_click;
  const bool presses = clicks || (verb == Verb::shortcut && intent.action.keys.key == "Space");
  const std::string keys = verb == Verb::shortcut ? to_string(intent.action.keys) : "";
  // In a terminal these are control characters.
  const bool terminal =
      toolkit == Toolkit::xterm || (subject.element && subject.element->role == Role::terminal);
  const bool control_character = terminal && !intent.action.keys.shift && intent.action.keys.key.size() == 1;
  if ((clipboard_keys.contains(keys) && !control_character) ||
      (subject.activates && uses_clipboard(*subject.activates)) ||
      (presses && subject.element && uses_clipboard(*subject.element))) {
    return refuse(
        "copy, cut and paste would use the person's clipboard; read the text and use fill or type, or");
  }
  if ((clicks && subject.element && opens_menu(*subject.element)) ||
      (verb == Verb::shortcut && keys_open_menu(intent.action.keys, subject, toolkit))) {
    return refuse(
        "an open menu would take the person's keyboard and mouse; click its item by name or use select, "
        "which work while it is closed, or");
  }
  const bool terminal_menu =
      toolkit == Toolkit::xterm && intent.action.keys.ctrl && (clicks || verb == Verb::right_click);
  if (terminal_menu)
    return refuse("with ctrl, a click opens a menu that would take the person's mouse; leave it out, or");
  if (verb == Verb::right_click && has_context_menu(subject, toolkit)) {
    return refuse(
        "a context menu would take the person's keyboard and mouse; use the menu bar's item by name, or");
  }
  return {};
}

}  // namespace offstage::desktop
