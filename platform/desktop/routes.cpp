#include "platform/desktop/routes.hpp"

#include <algorithm>

#include "platform/desktop/manners.hpp"

namespace offstage::desktop {
namespace {

using atspi::Toolkit;
using Routes = std::vector<Route>;

/// What a toolkit takes. All take the borrowed pointer and lent focus.
struct Abilities {
  // Through accessibility
  bool edits_text;
  /// It acts on a button at once, and does not first show it as pressed.
  bool presses_at_once;
  bool focuses_quietly;
  // As events addressed to the window
  bool keys;
  bool clicks;
  bool hover;
  bool drags;
};

// clang-format off
constexpr bool yes = true;
constexpr bool no = false;
constexpr std::array<Abilities, enum_names<Toolkit>.size()> abilities{{
    //                edits  at once  focus  keys  clicks  hover  drags
    /* other */       {yes,  yes,     no,    no,   no,     no,    no},
    /* gtk3 */        {yes,  yes,     no,    yes,  no,     no,    no},
    /* gtk4 */        {yes,  no,      no,    no,   no,     no,    no},
    /* qt5 */         {yes,  no,      yes,   yes,  yes,    yes,   yes},
    /* qt6 */         {yes,  no,      yes,   yes,  yes,    yes,   yes},
    /* chromium */    {no,   yes,     yes,   yes,  yes,    yes,   no},
    /* firefox */     {no,   yes,     yes,   yes,  no,     no,    no},
    /* libreoffice */ {yes,  yes,     yes,   yes,  no,     no,    no},
    /* tk */          {no,   no,      no,    yes,  no,     yes,   no},
    /* xterm */       {no,   no,      no,    no,   no,     no,    no},
}};
// clang-format on

const Abilities& abilities_of(Toolkit toolkit) { return abilities.at(static_cast<std::size_t>(toolkit)); }

/// Whether the display lets a route through to the window, wherever that is.
bool reaches(Route route, const Situation& situation) {
  if (route == Route::accessibility) return true;
  const bool real = route == Route::borrowed_pointer || route == Route::lent_focus;
  return situation.reach >= (real ? Reach::real_input : Reach::addressed_events);
}

bool has_click_action(const Element& element) {
  return element.role == Role::button || element.role == Role::link || element.role == Role::tab ||
         element.role == Role::option || is_menu_item(element.role) || is_toggle(element.role);
}

Result<Routes> click_routes(const Intent& intent, const Subject& subject, const Situation& situation) {
  const Route pointer = pointer_route(Verb::click, situation);
  const auto& element = subject.element;
  if (!element || intent.at.point || intent.action.keys.has_modifier()) return Routes{pointer};
  const bool ignores_choice = atspi::is_qt(situation.toolkit) || situation.toolkit == Toolkit::firefox;
  if (element->is(State::closed) && element->role == Role::option && ignores_choice) {
    return fail(ErrorCode::not_actionable, "the option's list is closed; use select on its combo box");
  }
  if (element->is(State::closed)) return Routes{Route::accessibility};
  if (element->role == Role::option && atspi::is_qt(situation.toolkit)) return Routes{pointer};
  const bool item = element->role == Role::cell || element->role == Role::listitem;
  if (item && !reaches(pointer, situation)) return Routes{Route::accessibility};
  if (!has_click_action(*element)) return Routes{pointer};
  // An open menu closes only for a real click.
  const bool in_menu = is_menu_item(element->role) || element->role == Role::option;
  if (!situation.background && (in_menu || !abilities_of(situation.toolkit).presses_at_once)) {
    return Routes{pointer, Route::accessibility};
  }
  // Events are as quiet as accessibility, and spare the 100 ms for which Qt shows the button as pressed.
  const bool sooner = pointer == Route::addressed_events &&
                      !abilities_of(situation.toolkit).presses_at_once && element->role == Role::button &&
                      element->in_view() && situation.viewable && !situation.shares_process;
  return sooner ? Routes{pointer, Route::accessibility} : Routes{Route::accessibility, pointer};
}

Result<Routes> fill_routes(const Intent& intent, const Subject& subject, const Situation& situation) {
  const auto& element = subject.element;
  const Route keys = key_route(situation);
  if (!element) return Routes{keys};
  if (is_toggle(element->role)) return click_routes(intent, subject, situation);
  if (element->role == Role::slider || element->role == Role::spinbutton) return Routes{Route::accessibility};
  if (!element->is(State::editable)) {
    return fail(ErrorCode::not_actionable, "the {} does not take text{}", name_of(element->role),
                element->role == Role::combobox ? "; use select" : "");
  }
  if (element->role == Role::cell && !reaches(keys, situation)) return Routes{Route::accessibility};
  if (element->role == Role::cell || !abilities_of(situation.toolkit).edits_text) return Routes{keys};
  return Routes{Route::accessibility, keys};
}

Routes type_routes(const Intent& intent, const Subject& subject, const Situation& situation) {
  const Route keys = key_route(situation);
  const auto& element = subject.element;
  const bool insertable =
      element && element->role == Role::textbox && element->is(State::editable) &&
      abilities_of(situation.toolkit).edits_text &&
      intent.action.text.find_first_of(element->is(State::multiline) ? "\t" : "\t\r\n") == std::string::npos;
  // Real keys are what was asked for, unless they would cost the person their focus or their keyboard's map.
  if (insertable && (keys == Route::lent_focus || !situation.typeable || !situation.viewable ||
                     !reaches(keys, situation))) {
    return {Route::accessibility, keys};
  }
  return {keys};
}

Result<Routes> candidates(const Intent& intent, const Subject& subject, const Situation& situation) {
  switch (const Verb verb = intent.action.verb) {
    case Verb::click: return click_routes(intent, subject, situation);
    case Verb::fill: return fill_routes(intent, subject, situation);
    case Verb::type: return type_routes(intent, subject, situation);
    case Verb::shortcut: {
      const Route keys = key_route(situation);
      const bool has_item = subject.activates && !subject.activates->shortcut.empty();
      if (has_item && (keys == Route::lent_focus || situation.shares_process || !reaches(keys, situation)))
        return Routes{Route::accessibility, keys};
      return Routes{keys};
    }
    case Verb::select:
      // Qt and Firefox accept a choice in a closed combo box, and ignore it.
      if (subject.element && subject.element->role == Role::combobox) {
        if (atspi::is_qt(situation.toolkit)) return Routes{pointer_route(Verb::scroll, situation)};
        if (situation.toolkit == Toolkit::firefox) return Routes{key_route(situation)};
      }
      return Routes{Route::accessibility};
    case Verb::scroll:
      // A covered Chromium drops the wheel's events.
      if (situation.background && situation.toolkit == Toolkit::chromium) return Routes{key_route(situation)};
      if (situation.toolkit == Toolkit::gtk3 || situation.toolkit == Toolkit::gtk4) {
        return Routes{Route::accessibility, pointer_route(verb, situation)};
      }
      [[fallthrough]];
    case Verb::double_click:
    case Verb::right_click:
    case Verb::hover:
    case Verb::drag:
      if (subject.element && subject.element->is(State::closed)) {
        return fail(ErrorCode::not_actionable, "the item is in a closed menu, where it can only be clicked");
      }
      return Routes{pointer_route(verb, situation)};
    case Verb::close:
    case Verb::resize: return Routes{Route::window_manager};
    case Verb::open_app: return Routes{Route::launch};
    default: return fail(ErrorCode::bad_request, "{} works only in a browser tab", name_of(verb));
  }
}

}  // namespace

Reach reach_on(x11::Server server) {
  return server == x11::Server::forwarding_xwayland ? Reach::addressed_events : Reach::real_input;
}

std::vector<std::string> lacks_of(const Situation& situation) {
  const auto works = [&situation](Route route) {
    return !situation.background ||
           (reaches(route, situation) && (situation.viewable || route == Route::addressed_events));
  };
  std::vector<std::string> lacks;
  if (!works(key_route(situation))) lacks.emplace_back("keys");
  if (!works(pointer_route(Verb::click, situation))) lacks.emplace_back("pointer");
  if (!situation.viewable) lacks.emplace_back("pixels");
  return lacks;
}

bool focuses_quietly(Toolkit toolkit) { return abilities_of(toolkit).focuses_quietly; }

Route pointer_route(Verb verb, const Situation& situation) {
  if (!situation.background) return Route::direct_input;
  const Abilities& takes = abilities_of(situation.toolkit);
  const bool addressed = verb == Verb::hover
                             ? takes.hover
                             : (verb == Verb::drag ? takes.drags : verb != Verb::scroll && takes.clicks);
  return addressed ? Route::addressed_events : Route::borrowed_pointer;
}

Route key_route(const Situation& situation) {
  if (!situation.background) return Route::direct_input;
  return abilities_of(situation.toolkit).keys ? Route::addressed_events : Route::lent_focus;
}

Result<Routes> choose_routes(const Intent& intent, const Subject& subject, const Situation& situation) {
  ENSURE(check_keys(intent.action));
  if (situation.background) ENSURE(check_manners(intent, subject, situation.toolkit));
  TRY(Routes routes, candidates(intent, subject, situation));
  std::erase_if(routes, [&situation](Route route) { return !reaches(route, situation); });
  if (routes.empty()) return refuse_on_wayland();
  if (situation.background && !situation.viewable) {
    std::erase(routes, Route::borrowed_pointer);
    std::erase(routes, Route::lent_focus);
    if (routes.empty())
      return refuse(
          "the window is minimised or on another workspace, where this cannot reach it; ask the person to "
          "show it, or");
  }
  if (situation.shares_process && atspi::is_qt(situation.toolkit)) {
    std::erase_if(
        routes, [](Route route) { return route != Route::accessibility && route != Route::window_manager; });
    if (routes.empty())
      return refuse(
          "the person is in another window of this application, which would get the input; use fill, or");
  }
  return routes;
}

}  // namespace offstage::desktop
