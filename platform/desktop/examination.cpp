#include "platform/desktop/examination.hpp"

#include <algorithm>

#include "platform/atspi/search.hpp"
#include "platform/desktop/treeless.hpp"
#include "platform/posix/wait.hpp"
#include "platform/x11/batches.hpp"
#include "platform/x11/fake_input.hpp"

namespace offstage::desktop {
namespace {

using namespace std::chrono_literals;
using atspi::Lineage;
using atspi::Node;
using atspi::Place;

/// For this long, a shortcut that no menu had is taken to have none. Reading every menu is slow.
constexpr auto menu_memory = 20s;
constexpr auto position_limit = 4s;
constexpr int focus_looks = 4;
constexpr auto focus_pause = 50ms;

bool surrounds(const Element& element) {
  switch (element.role) {
    case Role::alert:
    case Role::dialog:
    case Role::form:
    case Role::group:
    case Role::listitem:
    case Role::menu:
    case Role::menubar:
    case Role::menuitem:
    case Role::row:
    case Role::toolbar: return true;
    default: return false;
  }
}

std::vector<Field> fields_among(const std::vector<Element>& elements) {
  std::vector<Field> fields;
  for (const Element& element : elements) {
    if (element.role == Role::checkbox || element.role == Role::radio) {
      fields.push_back({element.name, element.is(State::checked) ? "true" : "false"});
    } else if (element.is(State::editable) || element.role == Role::combobox ||
               element.role == Role::slider) {
      fields.push_back({element.name, element.value});
    }
  }
  return fields;
}

bool presses_enter(const Action& action) {
  if (action.verb == Verb::shortcut) return action.keys == Keys{.key = "Enter"};
  return action.verb == Verb::type && action.text.find_first_of("\r\n") != std::string::npos;
}

}  // namespace

/// A window during one examination. Its view is read only if that proves necessary.
struct Examination::Scene {
  Desk& desk;
  const Target& target;
  const atspi::Source& source;
  std::optional<Node> root;

  Result<Node*> view(const Deadline& deadline) {
    if (!root) ENSURE(read_window(desk, target, source, {}, root.emplace(), deadline));
    return &*root;
  }

  Result<Lineage> trace(const Node* node, const Deadline& deadline) const {
    if (node == nullptr) return Lineage{};
    return atspi::trace(source, atspi::key_of(*node), deadline);
  }

  Result<Lineage> aimed_at(const Aim& aim, const Deadline& deadline) {
    if (aim.element) return atspi::trace(source, *aim.element, deadline);
    if (!aim.point) return Lineage{};
    TRY(const Node* all, view(deadline));
    const Node* hit = node_at(*all, *aim.point);
    TRY(const auto popups, desk.popups_of(target, deadline));
    const Point on_screen{aim.point->x + target.client.bounds.x, aim.point->y + target.client.bounds.y};
    const bool on_popup =
        std::ranges::any_of(popups, [on_screen](const auto& one) { return one.bounds.contains(on_screen); });
    // Qt keeps its context menus out of the tree, and what lies under one is not what a click would reach.
    return trace(on_popup && !is_in_popup(hit) ? nullptr : hit, deadline);
  }

  Result<bool> has_open_menu(const Deadline& deadline) const {
    TRY(const auto popups, desk.popups_of(target, deadline));
    return popups.empty() ? false : x11::is_grabbed(desk.x(), x11::core_keyboard, deadline);
  }

  std::optional<Element> element(const Lineage& lineage) const {
    if (lineage.empty()) return std::nullopt;
    return atspi::element_of(lineage.back(), source.toolkit);
  }
};

Result<Omitted> read_window(Desk& desk, const Target& target, const atspi::Source& source, const Query& query,
                            Node& root, const Deadline& deadline) {
  root = atspi::window_node(source);
  TRY(const Omitted omitted, atspi::read_below(source, root, query, deadline));
  TRY(const auto popups, desk.popups_of(target, deadline));
  if (!popups.empty() || target.native()) ENSURE(atspi::read_popups(source, root, deadline));
  return omitted;
}

bool uses_keys(Verb verb) { return verb == Verb::type || verb == Verb::shortcut || verb == Verb::fill; }

Result<Subject> Examination::examine(const Intent& intent, const Deadline& deadline) {
  TRY(const Target target, desk_.find(*intent.window, deadline));
  Subject subject{.window = target.window, .language = target.language};
  if (intent.action.verb == Verb::close || intent.action.verb == Verb::resize) return subject;
  if (is_aimed_at_pixels(intent.at) || is_aimed_at_pixels(intent.to))
    return examine_drawn(target, intent, deadline);
  TRY(const auto source, desk_.explained(*intent.window, desk_.source(target, deadline), deadline));
  if (!source) {
    if (!intent.at.element && !intent.to.element) return subject;
    return fail(ErrorCode::stale_ref, "the window no longer has that element; read it again");
  }
  Scene scene{desk_, target, *source};
  ENSURE(desk_.explained(*intent.window, fill_in(subject, scene, intent, deadline), deadline));
  return subject;
}

Result<Subject> Examination::examine_drawn(const Target& target, Intent intent, const Deadline& deadline) {
  Subject drawn;
  if (is_aimed_at_pixels(intent.at)) {
    TRY(drawn.element, find_drawn(desk_, target, *intent.at.element, deadline));
  }
  if (is_aimed_at_pixels(intent.to)) {
    TRY(drawn.drop, find_drawn(desk_, target, *intent.to.element, deadline));
  }
  Subject emptied = drawn;
  aim_by_position(intent, emptied);
  // Recognition may have used up the time.
  TRY(Subject subject, examine(intent, Deadline::after(position_limit, deadline.stop)));
  if (drawn.element) subject.element = std::move(drawn.element);
  if (drawn.drop) subject.drop = std::move(drawn.drop);
  return subject;
}

Result<> Examination::fill_in(Subject& subject, Scene& scene, const Intent& intent,
                              const Deadline& deadline) {
  const bool at_focus = uses_keys(intent.action.verb) && !intent.at.element && !intent.at.point;
  TRY(Lineage aimed, at_focus ? focused(scene, deadline) : scene.aimed_at(intent.at, deadline));
  // A new dialog may take the real focus for a moment. Losing that again undoes the focus that it was told
  // of.
  const bool may_lose_focus = at_focus && scene.target.window.owner && desk_.in_background();
  for (int look = 1; may_lose_focus && aimed.empty() && look < focus_looks; ++look) {
    ENSURE(posix::pause(focus_pause, deadline));
    scene.root.reset();
    TRY(aimed, focused(scene, deadline));
  }
  subject.element = scene.element(aimed);
  subject.needs_reveal = intent.at.element && aimed.back().place == Place::offscreen;
  // Only keys scroll a sheet, and the formula bar reaches any cell.
  if (subject.needs_reveal && scene.target.native()) subject.needs_reveal = !aimed.back().parent->is_sheet();
  TRY(const Lineage drop, scene.aimed_at(intent.to, deadline));
  subject.drop = scene.element(drop);
  TRY(const Lineage activated, activated_by(scene, intent.action, subject, deadline));
  subject.activates = scene.element(activated);

  const Target& target = scene.target;
  const bool is_dialog = target.window.owner || target.window.modal;
  if (is_dialog) {
    subject.surroundings.push_back({.key = {"window"}, .role = Role::dialog, .name = target.window.title});
    subject.surroundings.back().states.set(State::modal, target.window.modal);
  }
  const Lineage& acted_on = activated.empty() ? aimed : activated;
  for (const Node& node : acted_on) {
    if (node.role == ATSPI_ROLE_DOCUMENT_WEB) subject.url = node.url;
    if (&node == &acted_on.front() || &node == &acted_on.back()) continue;
    if (Element around = atspi::element_of(node, target.toolkit); surrounds(around)) {
      subject.surroundings.push_back(std::move(around));
    }
  }
  const auto& pressed = subject.activates ? subject.activates : subject.element;
  if (is_dialog && ((pressed && pressed->role == Role::button) || presses_enter(intent.action))) {
    TRY(const Node* root, scene.view(deadline));
    subject.form = fields_among(atspi::flatten(*root, target.toolkit));
  }
  return {};
}

Result<Lineage> Examination::focused(Scene& scene, const Deadline& deadline) {
  // Toolkits show where keys would go only in a window that believes it has the focus.
  std::ignore = desk_.suggest_focus(scene.target, deadline);
  // Keys go to an open menu, wherever the focus is.
  TRY(const bool in_menu, scene.has_open_menu(deadline));
  if (last_focused_ && !in_menu) {
    auto lineage = atspi::trace(scene.source, *last_focused_, deadline);
    if (lineage && lineage->back().is(ATSPI_STATE_FOCUSED) && lineage->back().is(ATSPI_STATE_EDITABLE))
      return lineage;
  }
  TRY(const Node* root, scene.view(deadline));
  const Node* node = last_shown(*root, [](const Node& one) { return one.is_menu_cursor(); });
  if (node == nullptr && !in_menu)
    node = last_shown(*root, [](const Node& one) { return one.is(ATSPI_STATE_FOCUSED); });
  last_focused_ = node != nullptr ? std::optional{atspi::key_of(*node)} : std::nullopt;
  return scene.trace(node, deadline);
}

Result<Lineage> Examination::activated_by(Scene& scene, const Action& action, const Subject& subject,
                                          const Deadline& deadline) {
  if (!presses_enter(action)) {
    if (action.verb != Verb::shortcut) return Lineage{};
    return menu_item_for(scene, to_string(action.keys), deadline);
  }
  if (const auto& element = subject.element) {
    if (element->is(State::multiline) || element->role == Role::terminal) return Lineage{};
    if (element->role == Role::button || element->role == Role::link || is_menu_item(element->role)) {
      return atspi::trace(scene.source, element->key, deadline);
    }
  }
  TRY(const bool in_menu, scene.has_open_menu(deadline));
  if (in_menu) return Lineage{};
  TRY(const Node* root, scene.view(deadline));
  return scene.trace(last_shown(*root, [](const Node& node) { return node.is(ATSPI_STATE_IS_DEFAULT); }),
                     deadline);
}

Result<Lineage> Examination::menu_item_for(Scene& scene, const std::string& keys, const Deadline& deadline) {
  if (shortcuts_.window == scene.target.window.id) {
    const auto known = shortcuts_.items.find(keys);
    if (known == shortcuts_.items.end() && Clock::now() - shortcuts_.read_at < menu_memory) return Lineage{};
    if (known != shortcuts_.items.end()) {
      auto lineage = atspi::trace(scene.source, known->second, deadline);
      if (lineage && lineage->back().shortcut == keys) return lineage;
    }
  }
  TRY(const Node* root, scene.view(deadline));
  shortcuts_ = {scene.target.window.id, Clock::now()};
  if (const Node* bar =
          last_shown(*root, [](const Node& node) { return node.role == ATSPI_ROLE_MENU_BAR; })) {
    Node menus{.object = bar->object, .role = bar->role, .clip = bar->clip};
    ENSURE(atspi::read_below(scene.source, menus, {Extent::everything}, deadline));
    for (const Element& item : atspi::flatten(menus, scene.target.toolkit)) {
      if (!item.shortcut.empty()) shortcuts_.items.emplace(item.shortcut, item.key);
    }
  }
  const auto found = shortcuts_.items.find(keys);
  if (found == shortcuts_.items.end()) return Lineage{};
  return atspi::trace(scene.source, found->second, deadline);
}

}  // namespace offstage::desktop
