#include "platform/atspi/search.hpp"

namespace offstage::atspi {

const Node* last_shown(const Node& node, const std::function<bool(const Node&)>& test) {
  for (auto child = node.children.rbegin(); child != node.children.rend(); ++child) {
    if (child->place != Place::shown) continue;
    if (const Node* found = last_shown(*child, test)) return found;
    if (test(*child)) return &*child;
  }
  return nullptr;
}

const Node* node_at(const Node& root, Point point) {
  const Node* hit = last_shown(root, [point](const Node& node) {
    const Role role = role_of(node);
    return role != Role::generic && role != Role::tablist && node.box.contains(point) &&
           (node.view().contains(point) || node.parent->is_menu());
  });
  // A click on a button's icon or words is the button's. A tab holds its whole page, which is not.
  for (const Node* node = hit; node != nullptr; node = node->parent) {
    if (is_control(role_of(*node)) && node->box.contains(point)) return node;
  }
  return hit;
}

bool is_in_popup(const Node* node) {
  while (node != nullptr && !node->is_menu() && node->role != ATSPI_ROLE_WINDOW &&
         node->role != ATSPI_ROLE_COMBO_BOX)
    node = node->parent;
  return node != nullptr;
}

}  // namespace offstage::atspi
