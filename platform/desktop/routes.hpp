#pragma once

#include "messages/model/action.hpp"
#include "platform/atspi/node.hpp"
#include "platform/x11/connection.hpp"

namespace offstage::desktop {

/// The most that a display lets through to a window. Each includes those before it.
enum class Reach : std::uint8_t { accessibility, addressed_events, real_input };

Reach reach_on(x11::Server server);

/// What decides how an intent can be delivered, besides the intent and its subject.
struct Situation {
  atspi::Toolkit toolkit = atspi::Toolkit::other;
  /// The person is at this display, and must not notice.
  bool background = false;
  /// The window is neither minimised nor on another workspace.
  bool viewable = true;
  /// The person's own window belongs to the same process.
  bool shares_process = false;
  /// The keyboard's layouts have every character to be typed.
  bool typeable = true;
  Reach reach = Reach::real_input;
};

/// See `Window::lacks`.
std::vector<std::string> lacks_of(const Situation& situation);

/// The routes that can deliver an intent, best first, or why there are none.
Result<std::vector<Route>> choose_routes(const Intent& intent, const Subject& subject,
                                         const Situation& situation);

/// The best route for a pointer's verb, and for keys, as a part of some other action.
Route pointer_route(Verb verb, const Situation& situation);
Route key_route(const Situation& situation);

/// Whether asking an element to take the focus leaves its window where it is.
bool focuses_quietly(atspi::Toolkit toolkit);

}  // namespace offstage::desktop
