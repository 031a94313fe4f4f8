#pragma once

#include "platform/desktop/desk.hpp"
#include "platform/x11/gesture.hpp"
#include "platform/x11/keymap.hpp"
#include "platform/x11/outline.hpp"

namespace offstage::desktop {

/// Sends pointer and key input to a window by any route, and gives way to the person.
class Hands {
 public:
  explicit Hands(Desk& desk) : desk_{desk} {}

  /// See `Input::await_turn`. `clicks` says that a button will be pressed.
  Result<> await_turn(Route route, bool clicks, const Target& target, const Deadline& deadline);

  /// The gesture is in the window's own coordinates.
  Result<> point(Route route, const Target& target, x11::Gesture gesture, const Deadline& deadline);

  Result<> type(Route route, const Target& target, std::span<const x11::Chord> chords,
                const Deadline& deadline);

  Result<bool> can_type(std::span<const x11::Chord> chords, const Deadline& deadline);

  /// Counts the batches sent so far.
  unsigned batches() const { return batches_; }

 private:
  using Batch = std::function<Result<bool>(x11::Connection&, const Deadline&)>;

  Result<std::string_view> obstacle(Route route, const Target& target, const Deadline& deadline);
  Result<> prepare(Route route, const Target& target, const Deadline& deadline);
  Result<> send(Route route, bool clicks, const Target& target, const Batch& batch, const Deadline& deadline);
  Result<> type_strokes(Route route, const Target& target, std::span<const x11::Stroke> strokes,
                        const Deadline& deadline);
  Result<> let_catch_up(const Target& target, Duration unless_asked, const Deadline& deadline);

  Desk& desk_;
  std::optional<x11::Outline> outline_;
  unsigned batches_ = 0;
};

}  // namespace offstage::desktop
