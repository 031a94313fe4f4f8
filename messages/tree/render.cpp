#include "messages/tree/render.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "messages/text/fold.hpp"
#include "messages/text/pages.hpp"
#include "messages/text/text.hpp"
#include "messages/tree/describe.hpp"
#include "messages/tree/select.hpp"

namespace offstage {
namespace {

constexpr int deepest_indent = 12;

/// Narrows `shown` to the matches, their ancestors, and the whole of a row or list item that holds one.
void keep_matches(const Tree& tree, const Structure& structure, std::string_view text,
                  std::vector<bool>& shown) {
  const std::string folded = fold(trim(text));
  std::vector<bool> kept(shown.size());
  for (std::size_t index = 0; index < shown.size(); ++index) {
    if (!mentions(tree.elements[index], folded)) continue;
    bool in_item = false;
    for (std::size_t up = index; up != Structure::none && !kept[up]; up = structure.parent(up)) {
      const Role role = tree.elements[up].role;
      const bool whole = (role == Role::row || role == Role::listitem) && !std::exchange(in_item, true);
      for (std::size_t member = up; member < (whole ? structure.end(up) : up + 1); ++member)
        kept[member] = true;
    }
  }
  for (std::size_t index = 0; index < shown.size(); ++index) shown[index] = shown[index] && kept[index];
}

std::string omissions(const Omitted& omitted) {
  std::vector<std::string_view> parts;
  if (omitted.above) parts.emplace_back("more above");
  if (omitted.below) parts.emplace_back("more below");
  if (omitted.sideways) parts.emplace_back("more to the side");
  if (omitted.closed_menus) parts.emplace_back("closed menus");
  if (omitted.past_limit) parts.emplace_back("part of a very large tree");
  if (parts.empty()) return {};
  return fmt::format("\nLeft out: {}. Reach it by name, or read with find, ref or all.",
                     fmt::join(parts, ", "));
}

std::string sheet_note(const Tree& tree, const std::vector<bool>& shown) {
  std::string_view first;
  std::string_view last;
  for (std::size_t index = 0; index < shown.size(); ++index) {
    if (!shown[index] || !is_sheet_cell(tree.elements[index])) continue;
    last = tree.elements[index].name;
    if (first.empty()) first = last;
  }
  if (first.empty()) return {};
  return fmt::format("\nCells {} to {} were read; those not shown are empty. A cell's name is its address.",
                     first, last);
}

}  // namespace

Pager::Pager(const Tree& tree, ViewOptions options) : tree_{&tree}, options_{std::move(options)} {
  const Structure structure{tree.elements};
  std::vector<bool> shown = informative(tree.elements, structure);
  if (!options_.find.empty()) keep_matches(tree, structure, options_.find, shown);
  lines_ = lay_out(tree.elements, structure, shown, options_.long_text);
  sheet_note_ = sheet_note(tree, shown);
  // Lines are measured with a stand-in for the ref, so that pages break alike however many refs are out.
  const RefOf stand_in = [](const Element&) { return Ref{10000}; };
  line_bytes_.reserve(lines_.size());
  for (const Line& line : lines_) line_bytes_.push_back(text_with(line, stand_in).size());
}

std::string Pager::text_with(const Line& line, const RefOf& ref_of) const {
  std::string text = text_of(line, tree_->elements, options_.long_text, ref_of);
  if (!text.empty()) text.insert(0, "\n" + std::string(std::min(line.indent, deepest_indent), ' '));
  return text;
}

Result<Page> Pager::bounds_of(int number) const {
  return page_of(lines_.size(), number, [this](std::size_t index) { return line_bytes_[index]; });
}

bool Pager::goes_on_after(int number) const { return bounds_of(number + 1).has_value(); }

Result<View> Pager::page(int number, Refs& refs) const {
  TRY(const Page page, bounds_of(number));
  const RefOf ref_of = [&](const Element& element) { return refs.of(tree_->window.id, element.key); };
  View view{describe(tree_->window)};
  for (std::size_t index = page.begin; index < page.end; ++index) {
    for (const std::size_t member : lines_[index].members) {
      view.nodes.push_back({ref_of(tree_->elements[member]), tree_->elements[member]});
    }
    view.text += text_with(lines_[index], ref_of);
  }
  if (lines_.empty()) {
    view.text += options_.find.empty() ? "\nThe window shows no elements. Try screenshot, and act by x and y."
                                       : fmt::format("\nNothing matches {}.", quote(options_.find));
  }
  if (!tree_->advice.empty()) view.text += "\n" + tree_->advice;
  view.text += sheet_note_ + page.footer + omissions(tree_->omitted);
  return view;
}

Result<View> render(const Tree& tree, const ViewOptions& options, Refs& refs) {
  return Pager{tree, options}.page(options.page, refs);
}

}  // namespace offstage
