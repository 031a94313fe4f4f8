#include "platform/atspi/walk.hpp"

#include "platform/atspi/details.hpp"
#include "platform/atspi/tables.hpp"

namespace offstage::atspi {
namespace {

constexpr int most_nodes = 20'000;
/// A smaller tree that runs short of time has stalled, and is read whole or not at all.
constexpr int many_nodes = 500;
constexpr int deepest = 200;
/// A collection with more children is read in part.
constexpr int most_children = 200;

bool is_collection(const Node& node) {
  return node.is_table() || node.role == ATSPI_ROLE_TREE || node.role == ATSPI_ROLE_LIST ||
         node.is(ATSPI_STATE_MANAGES_DESCENDANTS);
}

bool is_leaf(const Node& node) {
  switch (node.role) {
    case ATSPI_ROLE_PUSH_BUTTON:
    case ATSPI_ROLE_TOGGLE_BUTTON:
    case ATSPI_ROLE_CHECK_BOX:
    case ATSPI_ROLE_RADIO_BUTTON:
    case ATSPI_ROLE_STATIC: return !node.name.empty();
    case ATSPI_ROLE_CHECK_MENU_ITEM:
    case ATSPI_ROLE_RADIO_MENU_ITEM:
    case ATSPI_ROLE_ENTRY:
    case ATSPI_ROLE_PASSWORD_TEXT:
    case ATSPI_ROLE_SCROLL_BAR:
    case ATSPI_ROLE_SEPARATOR:
    case ATSPI_ROLE_SLIDER:
    case ATSPI_ROLE_ICON:
    case ATSPI_ROLE_IMAGE: return true;
    default: return false;
  }
}

/// One read. Each answer asks the next questions at once, so the application is never left waiting.
class Walk {
 public:
  Walk(const Source& source, const Query& query, const Deadline& deadline)
      : source_{source}, query_{query}, enough_{Clock::now() + (deadline.at - Clock::now()) * 2 / 3} {}

  void descend(Node& node, int depth) {
    if (!is_collection(node)) return list_children(node, depth);
    source_.bus->get(node.object, accessible::child_count, [this, &node, depth](Answer& answer) {
      const int count = answer.integer();
      if (count <= most_children && count >= 0 && !node.is_sheet()) return list_children(node, depth);
      if (node.is_sheet()) return read_sheet(source_, node, query_, omitted);
      read_long_list(source_, node, query_, omitted, [this, depth](Node& child) { visit(child, depth + 1); });
    });
  }

  void visit(Node& node, int depth) {
    ++nodes_;
    if (nodes_ > most_nodes || depth > deepest || (nodes_ > many_nodes && Clock::now() > enough_)) {
      node.place = Place::hidden;
      omitted.past_limit = true;
      return;
    }
    ask_outline(source_, node, [this, &node, depth] {
      locate(source_, node);
      if (!wanted(node)) {
        node.place = Place::hidden;
        return;
      }
      ask_details(source_, node, [this, &node, depth] {
        if (stays_closed(node)) {
          omitted.closed_menus = true;
        } else if (!is_leaf(node)) {
          descend(node, depth);
        }
      });
    });
  }

  Omitted omitted;

 private:
  void list_children(Node& node, int depth) {
    source_.bus->call(node.object, accessible::children, [this, &node, depth](Answer& answer) {
      for (Object& child : answer.objects()) {
        visit(node.children.emplace_back(Node{.object = std::move(child), .parent = &node}), depth + 1);
      }
    });
  }

  /// GTK 3 marks the item of an open menu as selected, which saves asking each of a closed one's items.
  bool stays_closed(const Node& node) const {
    return query_.extent == Extent::view && source_.toolkit == Toolkit::gtk3 && node.is_menu() &&
           role_of(node) == Role::menuitem && !node.is(ATSPI_STATE_SELECTED);
  }

  bool wanted(const Node& node) {
    if (node.place == Place::hidden) return false;
    if (node.place == Place::shown) last_shown_parent_ = node.parent;
    if (node.place == Place::shown || query_.extent == Extent::everything) return true;
    const Rect& clip = node.parent->clip;
    if (node.place == Place::closed) {
      omitted.closed_menus = true;
    } else if (node.box.empty()) {
      // Siblings are answered in order, so one that is in view by now comes before it.
      (last_shown_parent_ == node.parent ? omitted.below : omitted.above) = true;
    } else if (node.box.y >= clip.y + clip.height) {
      omitted.below = true;
    } else {
      (node.box.y + node.box.height <= clip.y ? omitted.above : omitted.sideways) = true;
    }
    return false;
  }

  const Source& source_;
  const Query& query_;
  /// When to stop asking, so that a huge tree gives a part and not `not_responding`.
  Clock::time_point enough_;
  int nodes_ = 0;
  const Node* last_shown_parent_ = nullptr;
};

bool is_popup(const Node& node) {
  return node.role == ATSPI_ROLE_WINDOW || node.is_menu() || node.role == ATSPI_ROLE_LIST;
}

tl::unexpected<Error> stale() {
  return fail(ErrorCode::stale_ref, "the element is no longer in the window; read the window again");
}

}  // namespace

Node window_node(const Source& source) {
  return {.object = source.window, .role = ATSPI_ROLE_FRAME, .box = source.area, .clip = source.area};
}

Result<Lineage> trace(const Source& source, const ElementKey& key, const Deadline& deadline) {
  const std::size_t slash = key.text.find('/');
  const std::size_t hash = std::min(key.text.find('#'), key.text.size());
  if (slash > hash) return stale();
  Lineage lineage;
  Object next{key.text.substr(0, slash), key.text.substr(slash, hash - slash)};
  while (next != source.window && next.exists() && next != source.application && lineage.size() < deepest) {
    Node& node = lineage.emplace_front(Node{.object = next});
    ask_outline(source, node, {});
    TRY(next, source.bus->property(node.object, accessible::parent, &Answer::object, deadline));
    if (!node.alive()) return stale();
    // LibreOffice's own objects name as their parent a frame that is not the one that holds them.
    if (source.toolkit == Toolkit::libreoffice && node.role == ATSPI_ROLE_ROOT_PANE) next = source.window;
  }
  if (lineage.empty() || (next != source.window && !is_popup(lineage.front()))) return stale();

  const Node* parent = &lineage.emplace_front(window_node(source));
  for (auto node = std::next(lineage.begin()); node != lineage.end(); parent = &*node++) {
    node->parent = parent;
    locate(source, *node);
    ask_details(source, *node);
    // What a table shows of its rows is among its details.
    if (node->is_table()) ENSURE(source.bus->finish(deadline));
  }
  if (const auto cell = parse_address(key.text.substr(std::min(hash + 1, key.text.size())))) {
    Node& sheet = lineage.back();
    ask_cell(source, lineage.emplace_back(Node{.parent = &sheet}), *cell);
  }
  ENSURE(source.bus->finish(deadline));
  if (lineage.back().place == Place::hidden) return stale();
  return lineage;
}

Result<Omitted> read_below(const Source& source, Node& node, const Query& query, const Deadline& deadline) {
  Walk walk{source, query, deadline};
  if (!is_leaf(node)) walk.descend(node, 0);
  ENSURE(source.bus->finish(deadline));
  return walk.omitted;
}

Result<> read_popups(const Source& source, Node& window, const Deadline& deadline) {
  TRY(const auto objects,
      source.bus->ask(source.application, accessible::children, &Answer::objects, deadline));
  const Query query;
  Walk walk{source, query, deadline};
  for (const Object& object : objects) {
    Node& node =
        window.children.emplace_back(Node{.object = object, .parent = &window, .place = Place::hidden});
    ask_outline(source, node, [&node, &walk] {
      if (!is_popup(node) || !node.is(ATSPI_STATE_SHOWING)) return;
      node.place = Place::shown;
      node.clip = node.box;
      walk.descend(node, 0);
    });
  }
  return source.bus->finish(deadline);
}

}  // namespace offstage::atspi
