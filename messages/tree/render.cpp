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

Result<View> render(const Tree& tree, const ViewOptions& options, Refs& refs) {
  const Structure structure{tree.elements};
  std::vector<bool> shown = informative(tree.elements, structure);
  if (!options.find.empty()) keep_matches(tree, structure, options.find, shown);
  const std::vector<Line> lines = lay_out(tree.elements, structure, shown, options.long_text);

  const auto text_with = [&](const Line& line, const RefOf& ref_of) {
    std::string text = text_of(line, tree.elements, options.long_text, ref_of);
    if (!text.empty()) text.insert(0, "\n" + std::string(std::min(line.indent, deepest_indent), ' '));
    return text;
  };
  // Lines are measured with a stand-in for the ref, so that pages break alike however many refs are out.
  const RefOf stand_in = [](const Element&) { return Ref{10000}; };
  TRY(const Page page, page_of(lines.size(), options.page,
                               [&](std::size_t index) { return text_with(lines[index], stand_in).size(); }));

  const RefOf ref_of = [&](const Element& element) { return refs.of(tree.window.id, element.key); };
  View view{describe(tree.window)};
  for (std::size_t index = page.begin; index < page.end; ++index) {
    for (const std::size_t member : lines[index].members) {
      view.nodes.push_back({ref_of(tree.elements[member]), tree.elements[member]});
    }
    view.text += text_with(lines[index], ref_of);
  }
  if (lines.empty()) {
    view.text += options.find.empty() ? "\nThe window shows no elements. Try screenshot, and act by x and y."
                                      : fmt::format("\nNothing matches {}.", quote(options.find));
  }
  if (!tree.advice.empty()) view.text += "\n" + tree.advice;
  view.text += sheet_note(tree, shown) + page.footer + omissions(tree.omitted);
  return view;
}

}  // namespace offstage
