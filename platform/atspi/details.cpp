#include "platform/atspi/details.hpp"

#include <algorithm>

#include "messages/text/text.hpp"

namespace offstage::atspi {
namespace {

constexpr std::string_view password_mark = "•";

void ask_whole_text(Bus& bus, Node& node) {
  const auto read = [&bus, &node](int start, int end) {
    bus.call(node.object, text::between, [&node](Answer& answer) { node.value = answer.text(); }, start, end);
  };
  bus.get(node.object, text::length, [&bus, &node, read](Answer& counted) {
    const int length = counted.integer();
    if (length == 0) return;
    if (node.role == ATSPI_ROLE_PASSWORD_TEXT) {
      node.value = password_mark;
    } else if (length <= longest_text) {
      read(0, length);
    } else {
      bus.get(node.object, text::caret, [length, read](Answer& caret) {
        const int start = std::clamp(caret.integer() - longest_text / 2, 0, length - longest_text);
        read(start, start + longest_text);
      });
    }
  });
}

/// GTK 4 calls an entry that hides its text a plain field, and gives the text to whoever asks. Only the line
/// as it is drawn tells.
void ask_gtk4_entry(Bus& bus, Node& node) {
  const auto judge = [&bus, &node](Answer& answer) {
    const std::u32string drawn = code_points(answer.text());
    if (!drawn.empty() && drawn.find_first_not_of(U"•●∙✱*") == std::u32string::npos) {
      node.role = ATSPI_ROLE_PASSWORD_TEXT;
    }
    ask_whole_text(bus, node);
  };
  bus.call(node.object, text::string_at, judge, 0, ATSPI_TEXT_GRANULARITY_LINE);
}

/// GTK 4.8 names an unnamed widget after its class, such as `GtkButton`, and says a button's label twice.
void mend_gtk4_name(Node& node) {
  std::string& name = node.name;
  const std::size_t half = name.size() / 2;
  if (name.size() % 2 == 1 && name[half] == ' ' && name.compare(0, half, name, half + 1) == 0)
    name.resize(half);
  if (name == "GtkMenuButton") node.set(ATSPI_STATE_HAS_POPUP, true);
  if (name == "GtkDrawingArea" || name == "GtkGLArea") node.role = ATSPI_ROLE_DRAWING_AREA;
  const bool container = node.role == ATSPI_ROLE_FILLER || node.role == ATSPI_ROLE_PANEL;
  const bool camel_case =
      std::ranges::count_if(name, [](char letter) { return letter >= 'A' && letter <= 'Z'; }) > 1;
  if ((name.starts_with("Gtk") || name.starts_with("Adw") || (container && camel_case)) &&
      name.find(' ') == std::string::npos)
    name.clear();
}

/// Qt's tooltips may be HTML.
std::string without_markup(std::string_view tooltip) {
  if (!tooltip.starts_with('<')) return std::string{trim(tooltip)};
  std::string words;
  for (const std::string_view part : split(tooltip, '<')) words += part.substr(part.find('>') + 1);
  return std::string{trim(words)};
}

void ask_description(Bus& bus, Node& node) {
  bus.get(node.object, accessible::description,
          [&node](Answer& answer) { node.name = without_markup(answer.text()); });
}

void ask_label(Bus& bus, Node& node) {
  bus.call(node.object, accessible::relations, [&bus, &node](Answer& answer) {
    for (answer.enter(); answer.enter(); answer.leave()) {
      const std::uint32_t type = answer.natural();
      const auto targets = answer.objects();
      if (type != ATSPI_RELATION_LABELLED_BY || targets.empty()) continue;
      return bus.get(targets.front(), accessible::name,
                     [&node](Answer& label) { node.name = trim(label.text()); });
    }
    if (node.name.empty()) ask_description(bus, node);
  });
}

void ask_value(const Source& source, Node& node, Role role) {
  Bus& bus = *source.bus;
  const auto into = [](std::string& field) { return [&field](Answer& answer) { field = answer.text(); }; };
  if (role == Role::textbox && source.toolkit == Toolkit::gtk4 && !node.is(ATSPI_STATE_MULTI_LINE)) {
    ask_gtk4_entry(bus, node);
  } else if (role == Role::textbox || role == Role::terminal || role == Role::spinbutton ||
             (role == Role::combobox && node.is(ATSPI_STATE_EDITABLE) && is_browser(source.toolkit))) {
    ask_whole_text(bus, node);
  } else if (role == Role::slider || role == Role::progressbar || role == Role::meter) {
    bus.get(node.object, value::current,
            [&node](Answer& answer) { node.value = fmt::format("{:g}", answer.real()); });
  } else if (role == Role::combobox) {
    const auto name_it = [&bus, &node, into](Answer& answer) {
      if (const Object chosen = answer.object(); chosen.exists())
        bus.get(chosen, accessible::name, into(node.value));
    };
    bus.call(node.object, selected_child, name_it, 0);
  } else if (is_menu_item(role) && !node.is_menu() && source.toolkit != Toolkit::gtk4) {
    const auto parse = [&node](Answer& answer) { node.shortcut = parse_key_binding(answer.text()); };
    bus.call(node.object, action::key_binding, parse, 0);
  } else if (role == Role::link) {
    bus.call(node.object, link_address, into(node.url), 0);
  } else if (node.role == ATSPI_ROLE_DOCUMENT_WEB) {
    bus.call(node.object, document_attribute, into(node.url),
             source.toolkit == Toolkit::firefox ? "DocURL" : "URI");
  }
}

/// Firefox gives the words of a block as its text, with U+FFFC where a child stands.
void ask_block_text(Bus& bus, Node& node) {
  const auto keep = [&node](Answer& answer) {
    constexpr std::string_view child_mark = "\uFFFC";
    std::string words = answer.text();
    for (std::size_t at = 0; (at = words.find(child_mark, at)) != std::string::npos;)
      words.erase(at, child_mark.size());
    node.name = trim(words);
    if (!node.name.empty() && node.role == ATSPI_ROLE_SECTION) node.role = ATSPI_ROLE_PARAGRAPH;
  };
  bus.call(node.object, text::between, keep, 0, -1);
}

void find_missing_name(const Source& source, Node& node, Role role) {
  Bus& bus = *source.bus;
  // GTK and Qt name a combo box after what it holds.
  if (role == Role::combobox && !is_browser(source.toolkit)) node.value = std::exchange(node.name, {});
  if (!node.name.empty()) return;
  switch (role) {
    case Role::textbox:
    case Role::spinbutton:
    case Role::combobox:
    case Role::slider:
    case Role::checkbox:
    case Role::progressbar:
    case Role::table:
    case Role::treegrid: return ask_label(bus, node);
    case Role::button:
    case Role::radio: return ask_description(bus, node);
    default: break;
  }
  const bool block = role == Role::paragraph || role == Role::text || role == Role::cell ||
                     role == Role::listitem || role == Role::heading || node.role == ATSPI_ROLE_SECTION;
  if (block && (source.toolkit == Toolkit::firefox || source.toolkit == Toolkit::libreoffice)) {
    ask_block_text(bus, node);
  }
}

/// Rows slide under a table's headers.
void ask_header_height(const Source& source, Node& node) {
  const auto lower_clip = [&source, &node](Answer& answer) {
    const Rect header = source.projection.to_window(answer.rect());
    if (header.empty()) return;
    node.clip =
        node.clip.intersection({node.box.x, header.y + header.height, node.box.width, node.box.height});
  };
  const auto measure = [&source, lower_clip](Answer& answer) {
    if (const Object header = answer.object(); header.exists())
      source.bus->call(header, component::extents, lower_clip, source.projection.type);
  };
  source.bus->call(node.object, table::header, measure, 0);
}

bool clips(const Node& node, Toolkit toolkit) {
  // Qt has no role for a scrolled area, and no widget of its reaches past its parent.
  if (is_qt(toolkit) && (node.role == ATSPI_ROLE_FILLER || node.role == ATSPI_ROLE_PANEL)) return true;
  return node.role == ATSPI_ROLE_SCROLL_PANE || node.role == ATSPI_ROLE_VIEWPORT ||
         node.role == ATSPI_ROLE_DOCUMENT_WEB || node.is_table() || node.role == ATSPI_ROLE_TREE ||
         node.role == ATSPI_ROLE_LIST;
}

/// GTK 3 says the same of what is scrolled out of view as of what lies on a notebook's other pages.
bool is_in_viewport(const Node& node) {
  const Node* around = node.parent;
  while (around != nullptr && around->role != ATSPI_ROLE_VIEWPORT) {
    if (around->role == ATSPI_ROLE_PAGE_TAB && !around->is(ATSPI_STATE_SELECTED)) return false;
    around = around->parent;
  }
  return around != nullptr;
}

Place place_of(const Source& source, const Node& node) {
  const Node& parent = *node.parent;
  if (!node.alive()) return Place::hidden;
  // LibreOffice has a second menu bar, behind the one that it has GTK draw.
  if (node.role == ATSPI_ROLE_MENU_BAR && node.box.empty()) return Place::hidden;
  // GTK 4 never sets SHOWING, and gives what is hidden no size.
  const bool showing = source.toolkit == Toolkit::gtk4 ? !node.box.empty() : node.is(ATSPI_STATE_SHOWING);
  const bool in_menu = parent.is_menu() || parent.role == ATSPI_ROLE_MENU_ITEM ||
                       parent.role == ATSPI_ROLE_COMBO_BOX || parent.place == Place::closed;
  if (in_menu && (!showing || node.box.empty() || parent.place == Place::closed)) {
    // Only GTK 3 tells an item that is hidden from one whose menu is closed.
    const bool hidden = source.toolkit == Toolkit::gtk3 && !node.is(ATSPI_STATE_VISIBLE) && !node.is_menu();
    return hidden ? Place::hidden : Place::closed;
  }
  if (in_menu) return Place::shown;
  const bool outside = !node.box.empty() && node.box.intersection(node.view()).empty();
  // GTK 3 calls every cell showing, and gives no place to those out of view or left out of their column.
  if (node.role == ATSPI_ROLE_TABLE_CELL && node.box.empty() && source.toolkit == Toolkit::gtk3) {
    return parent.role == ATSPI_ROLE_TABLE_CELL && parent.place == Place::shown ? Place::hidden
                                                                                : Place::offscreen;
  }
  if (showing) return outside ? Place::offscreen : Place::shown;
  const bool row = node.role == ATSPI_ROLE_TABLE_CELL || node.role == ATSPI_ROLE_LIST_ITEM ||
                   node.role == ATSPI_ROLE_TREE_ITEM;
  if (row && parent.place != Place::hidden) return Place::offscreen;
  const bool elsewhere = outside || is_browser(source.toolkit) || is_in_viewport(node);
  return node.is(ATSPI_STATE_VISIBLE) && elsewhere ? Place::offscreen : Place::hidden;
}

}  // namespace

void ask_outline(const Source& source, Node& node, std::function<void()> then) {
  Bus& bus = *source.bus;
  bus.call(node.object, accessible::role, [&node](Answer& answer) {
    node.role = static_cast<AtspiRole>(std::min<std::uint32_t>(answer.natural(), ATSPI_ROLE_LAST_DEFINED));
  });
  const auto project = [&source, &node](Answer& answer) {
    node.box = source.projection.to_window(answer.rect());
  };
  bus.call(node.object, component::extents, project, source.projection.type);
  if (source.toolkit == Toolkit::libreoffice && node.key.empty()) {
    bus.call(node.object, accessible::attributes, [&node](Answer& answer) {
      for (answer.enter(); answer.enter(); answer.leave()) {
        const bool names_toolkit = answer.text() == "toolkit";
        node.native |= answer.text() == "gtk" && names_toolkit;
      }
    });
  }
  // Answers come in the order of the calls.
  bus.call(node.object, accessible::state, [&node, then = std::move(then)](Answer& answer) {
    answer.enter();
    node.states = answer.natural();
    node.states |= std::uint64_t{answer.natural()} << 32U;
    if (then) then();
  });
}

void ask_details(const Source& source, Node& node, std::function<void()> then) {
  // Qt and GTK 4 call every widget of the application's own making a filler.
  const bool nameless =
      node.role == ATSPI_ROLE_FILLER && !is_qt(source.toolkit) && source.toolkit != Toolkit::gtk4;
  if (nameless || node.role == ATSPI_ROLE_VIEWPORT || node.role == ATSPI_ROLE_SCROLL_BAR ||
      node.role == ATSPI_ROLE_SEPARATOR) {
    if (then) then();
    return;
  }
  source.bus->get(node.object, accessible::name, [&source, &node, then = std::move(then)](Answer& answer) {
    node.name = trim(answer.text());
    if (source.toolkit == Toolkit::gtk4) mend_gtk4_name(node);
    const Role role = role_of(node);
    find_missing_name(source, node, role);
    ask_value(source, node, role);
    if (node.is_table() && source.toolkit == Toolkit::gtk3) ask_header_height(source, node);
    if (then) then();
  });
}

void locate(const Source& source, Node& node) {
  const Node& parent = *node.parent;
  node.menu_bar_height = parent.menu_bar_height;
  if (source.toolkit == Toolkit::libreoffice && node.role == ATSPI_ROLE_ROOT_PANE) {
    node.menu_bar_height = std::max(0, source.area.height - node.box.y - node.box.height);
  }
  if (!node.native && !node.box.empty()) node.box.y += node.menu_bar_height;
  node.place = place_of(source, node);
  // Qt calls the current tab focused, wherever the focus is.
  if (node.role == ATSPI_ROLE_PAGE_TAB && is_qt(source.toolkit) && node.is(ATSPI_STATE_FOCUSED)) {
    node.set(ATSPI_STATE_SELECTED, true);
    node.set(ATSPI_STATE_FOCUSED, node.parent->is(ATSPI_STATE_FOCUSED));
  }
  node.clip = node.parent->clip;
  if (clips(node, source.toolkit) && !node.box.empty()) node.clip = node.clip.intersection(node.box);
  // A pop-up may reach past its window.
  if (node.is_menu() || node.role == ATSPI_ROLE_WINDOW || node.parent->role == ATSPI_ROLE_COMBO_BOX)
    node.clip = node.box;
}

}  // namespace offstage::atspi
