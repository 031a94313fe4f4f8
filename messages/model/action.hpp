#pragma once

#include <optional>
#include <string>
#include <vector>

#include "messages/model/element.hpp"
#include "messages/model/hand.hpp"
#include "messages/model/keys.hpp"
#include "messages/model/window.hpp"

namespace offstage {

enum class Verb : std::uint8_t {
  click,
  double_click,
  right_click,
  hover,
  fill,
  type,
  select,
  shortcut,
  drag,
  upload,
  navigate,
  resize,
  close,
  scroll,
  open_app,
  open_url,
  run_script,
};

enum class Direction : std::uint8_t { up, down, left, right };

/// The place in a text where `{{secret:NAME}}` stands for a secret.
struct SecretUse {
  std::size_t offset = 0;
  std::size_t length = 0;
  std::string name;
};

/// What to do, already validated. Each verb uses only its own fields.
struct Action {
  Verb verb = Verb::click;
  /// `fill`, `type`, `select`: the text. `open_url`: an address. `navigate`: an address, `back`, `forward` or
  /// `reload`. `run_script`: the script.
  std::string text;
  /// `shortcut`: the keys. The pointer's verbs: the modifiers to hold.
  Keys keys;
  /// `upload`, `open_app`: absolute paths.
  std::vector<std::string> files;
  /// `scroll`
  Direction direction = Direction::down;
  double pages = 1;
  /// `resize`: the width and height.
  Rect size;
  /// `open_app`
  App app;
  /// In place of the verb: the input of a person who has taken over.
  std::vector<HandInput> by_hand;
  /// `fill`, `type`: the secrets in `text`, in order. The rest of it is literal, whatever it looks like. Only
  /// the router puts their values in, so a surface is given none of these.
  std::vector<SecretUse> secrets;
  /// `run_script`: what the caller says that it is for.
  std::string purpose;
};

/// Where an action is aimed: at an element, at a position, or with neither at the window and its focus.
struct Aim {
  std::optional<ElementKey> element;
  std::optional<Point> point;
};

/// An action and its resolved target.
struct Intent {
  Action action;
  SurfaceKind surface = SurfaceKind::desktop;
  /// Unset for `open_app` and `open_url`.
  std::optional<WindowId> window;
  Aim at;
  /// `drag`: where to drop.
  Aim to;
};

struct Field {
  std::string name;
  std::string value;

  bool operator==(const Field&) const = default;
};

/// What an intent would really act on, as its surface sees it now. The gate judges this, a permit binds it,
/// and the router compares it again just before sending.
struct Subject {
  Window window;
  /// The element aimed at; for a position, the control that a click there would reach; for keys with no
  /// target, the focused element.
  std::optional<Element> element;
  /// For keys, what they would activate if that is known: the default button for Enter or a typed newline,
  /// the menu item of a shortcut. For a click, the control that it is passed on to, such as a label's
  /// checkbox.
  std::optional<Element> activates;
  /// `drag`: the element under the drop.
  std::optional<Element> drop;
  /// The dialogs, forms, menus, rows and groups around what is acted on, outermost first.
  std::vector<Element> surroundings;
  /// The fields of the form or dialog that the action would submit. A password's value is `•`.
  std::vector<Field> form;
  /// The address of the document that holds the element; in a frame, the frame's own.
  std::string url;
  /// The language of the element's words, as a page's `lang` or the application's locale gives it.
  std::string language;
  /// The element must be scrolled into view first.
  bool needs_reveal = false;
};

/// How input is delivered.
enum class Route : std::uint8_t {
  accessibility,
  addressed_events,
  borrowed_pointer,
  lent_focus,
  /// The display's own pointer and keyboard: on a private desktop, or in foreground mode.
  direct_input,
  window_manager,
  launch,
  devtools,
  dbus,
};

}  // namespace offstage
