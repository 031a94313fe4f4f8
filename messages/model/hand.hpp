#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "messages/model/geometry.hpp"
#include "messages/model/keys.hpp"

namespace offstage {

/// One thing that a person does after taking a session over. It is never logged or journalled.
struct HandInput {
  enum class Kind : std::uint8_t {
    /// The first and the last of a take-over. The session sends these itself.
    take,
    give_back,
    move,
    press,
    release,
    wheel,
    /// A whole stroke, so that no key can stay down.
    key,
    text,
    /// For a tab: an address, `back`, `forward` or `reload`.
    navigate,
    /// For a `Prompt`: the text, the option's index or the files' paths, one to a line.
    answer,
    cancel,
  };

  Kind kind = Kind::move;
  /// In the coordinates of `Picture::area`.
  Point at;
  /// As the DOM counts them: 0 left, 1 middle, 2 right.
  int button = 0;
  /// 2 for the second press of a double click.
  int clicks = 1;
  /// `wheel`: pixels to the right and down.
  Point by;
  /// `key`: the keys. For the pointer, the modifiers that are held.
  Keys keys;
  std::string text;
};

/// Something that a tab asks of the person, and that its pixels do not show.
struct Prompt {
  enum class Kind : std::uint8_t { alert, confirm, text, select, file };

  Kind kind = Kind::alert;
  std::string message;
  /// `select`: the labels. `text`: the proposed answer.
  std::vector<std::string> options;
};

}  // namespace offstage
