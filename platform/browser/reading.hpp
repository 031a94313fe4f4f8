#pragma once

#include "platform/browser/page.hpp"

namespace offstage::browser {

struct Spot {
  double x = 0;
  double y = 0;
};

/// A subject, and what sending needs to know besides.
struct Examination {
  Subject subject;
  /// Where the pointer reaches the element, in the tab's viewport.
  std::optional<Spot> spot;
  /// It is an option in a list that the browser draws outside the page.
  bool in_drop_down = false;
};

/// What must be able to get at a target.
enum class Reach : std::uint8_t { pointer, keys, none };

Result<Tree> read_tree(const Page& page, const Query& query);

/// Fails with `not_actionable` for an element that is covered.
Result<Examination> examine_aim(const Page& page, const Aim& aim, Reach reach, std::string_view press = "");
Result<Examination> examine_intent(const Page& page, const Intent& intent);

/// Carries an examination from its frame out to the tab's viewport, checking each frame on the way.
Result<> carry_out(const Page& page, std::string frame_id, bool checked, Examination& found);

/// Scrolls an element into view, and waits until the browser would route the pointer to it.
Result<> reveal_element(const Page& page, const ElementKey& key);

/// Waits for the work that the last input started. Gives up at the deadline without an error.
Result<> settle(const Page& page);

}  // namespace offstage::browser
