#pragma once

#include <string>
#include <vector>

#include "messages/model/outcome.hpp"
#include "messages/model/tree.hpp"
#include "messages/text/pages.hpp"
#include "messages/tree/layout.hpp"
#include "messages/tree/refs.hpp"

namespace offstage {

struct View {
  std::string text;
  /// The elements of this page, in reading order.
  std::vector<Node> nodes;
};

struct ViewOptions {
  /// If not empty, show only the elements that hold this text, with what is around them.
  std::string find;
  int page = 1;
  LongText long_text = LongText::cut;
};

/// One page of a tree, under its window's line and above a line that says what was left out. Only the
/// elements on that page are given refs. Fails with `bad_request` for a page past the last.
Result<View> render(const Tree& tree, const ViewOptions& options, Refs& refs);

/// A tree laid out once, to give any number of its pages. The tree must outlive it.
class Pager {
 public:
  Pager(const Tree& tree, ViewOptions options);

  /// As `render` gives it.
  Result<View> page(int number, Refs& refs) const;

  bool goes_on_after(int number) const;

 private:
  Result<Page> bounds_of(int number) const;
  std::string text_with(const Line& line, const RefOf& ref_of) const;

  const Tree* tree_;
  ViewOptions options_;
  std::vector<Line> lines_;
  std::vector<std::size_t> line_bytes_;
  std::string sheet_note_;
};

}  // namespace offstage
