#pragma once

#include <optional>
#include <string>
#include <vector>

#include "messages/model/element.hpp"
#include "messages/model/window.hpp"

namespace offstage {

enum class Extent : std::uint8_t {
  /// What a person would see, with the open menus and pop-ups that belong to the window. A surface adds, as
  /// `offscreen`, whatever it knows to have changed out of view since the last such read.
  view,
  /// Also what is `offscreen` or `closed`. Never what the application hides. Only this reads a desktop
  /// window's drawn area from its pixels.
  everything,
};

struct Query {
  Extent extent = Extent::view;
  /// Read only this element and what it holds; `stale_ref` if it is gone.
  std::optional<ElementKey> root;
  /// If not empty, the reader needs only the elements whose name or value contains one of these texts,
  /// ignoring case, with their ancestors and the whole of a row or list item around them. A surface may
  /// return more. A table without end finds a cell's address this way.
  std::vector<std::string> containing;
};

/// What a read passed over.
struct Omitted {
  bool above = false;
  bool below = false;
  bool sideways = false;
  bool closed_menus = false;
  /// The tree was too large to read whole.
  bool past_limit = false;
};

struct Tree {
  Window window;
  /// In reading order, each parent before its children. The window itself is not among them.
  std::vector<Element> elements;
  Omitted omitted;
  /// Why the application gives no tree, and what would make it. It holds no text from the window.
  std::string advice;
};

/// Something that a window did which its tree does not show.
struct Notice {
  enum class Kind : std::uint8_t { download, page_error, failed_request, blocked_address, note };

  Kind kind = Kind::note;
  /// Raw text, which is quoted when shown. For a download, the file's path.
  std::string text;
};

}  // namespace offstage
