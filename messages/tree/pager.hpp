#pragma once

#include "messages/text/pages.hpp"
#include "messages/tree/render.hpp"

namespace offstage {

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
