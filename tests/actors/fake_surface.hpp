#pragma once

#include <deque>
#include <functional>
#include <map>

#include "platform/ports/ports.hpp"

namespace offstage::test {

/// What all the fake surfaces of one test show, and what has been done to them. Nothing here blocks.
struct World {
  /// Opening an application or an address adds a window that holds these.
  std::vector<Element> first_elements{
      {{"name"}, 0, Role::textbox, "Name", "", {State::editable}},
      {{"save"}, 0, Role::button, "Save"},
      {{"help"}, 0, Role::link, "Help"},
      {{"idle"}, 0, Role::button, "Idle"},
      {{"status"}, 0, Role::status, "Ready"},
  };
  std::vector<App> apps{{"Editor", "editor", "editor"}};
  std::map<WindowId, Tree> trees;
  /// The session that each private window or tab belongs to.
  std::map<WindowId, SessionId> owners;

  /// Every intent that reached a window, oldest first.
  std::vector<Intent> sent;
  std::vector<HandInput> by_hand;
  std::vector<Route> routes{Route::accessibility};
  /// What the next attempts give before one is `sent`.
  std::deque<Attempt::Kind> refusals;
  /// What every attempt fails with, if it is set.
  std::optional<Error> failure;
  /// Runs for each intent that is sent, after `fill` has set a value and Save has set the status to "Saved".
  std::function<void(const Intent&)> on_send;
  /// Each wait for activity runs the next of these. With none left, it reports no activity.
  std::deque<std::function<void()>> later;
  /// Makes every read throw, as a bug would.
  bool reads_throw = false;
  /// Makes every read fail, while the window is still listed.
  bool application_gone = false;
  /// What a release with `keep_unsaved` leaves behind.
  Remains remains = Remains::nothing;
  std::vector<Disposal> releases;
  int surfaces_alive = 0;

  WindowId add_window(SurfaceKind surface, const SessionId& owner = {},
                      const App& app = {"Editor", "editor", "editor"});

  /// The element with this key in the newest window.
  Element& element(const std::string& key);
};

std::unique_ptr<Surface> make_fake_surface(World& world, SurfaceKind kind);

}  // namespace offstage::test
