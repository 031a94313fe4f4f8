#include "messages/tree/render.hpp"

#include <set>

#include "messages/tree/drawn.hpp"
#include "tests/unit/trees.hpp"

namespace offstage::test {
namespace {

using enum Role;

/// A view without its first line, which is the window's.
std::string body_of(const Tree& source, const ViewOptions& options = {}) {
  Refs refs;
  const std::string view = must(render(source, options, refs)).text;
  return view.substr(view.find('\n') + 1);
}

}  // namespace

TEST_CASE("a view leaves out empty containers and text that only repeats a name") {
  CHECK(body_of(tree_of({at(0, generic), at(1, group), at(1, toolbar), at(1, form), at(2, text, "Name"),
                         at(2, textbox, "Name", "Ada", {State::editable, State::focused}),
                         at(2, button, "Save"), at(3, text, "Save"), at(0, text, "Done")})) ==
        "form e1\n textbox \"Name\" e2 =\"Ada\" focused\n button \"Save\" e3\n\"Done\"");
}

TEST_CASE("a table reads as rows, with its columns in line") {
  CHECK(body_of(tree_of({at(0, table), at(1, row), at(2, cell, "Ann"), at(2, cell), at(2, cell, "Delete"),
                         at(3, button, "Delete")})) == "table e1\n row e2: \"Ann\" | | button \"Delete\" e6");
}

TEST_CASE("a sheet shows only the cells that hold something") {
  const States editable{State::editable};
  CHECK_THAT(body_of(tree_of({at(0, cell, "A1", "1", editable), at(0, cell, "B1", "", editable),
                              at(0, cell, "C1", "x", editable), at(0, cell, "A2", "", editable)})),
             StartsWith("cell A1=\"1\" C1=\"x\"\nCells A1 to A2 were read"));
}

TEST_CASE("find shows the matches with their rows, and says when there are none") {
  const Tree people = tree_of({at(0, row), at(1, text, "Ann"), at(1, button, "Edit"), at(0, row),
                               at(1, text, "Bob"), at(1, button, "Edit")});
  CHECK(body_of(people, {.find = "bob"}) == "row e1: \"Bob\" button \"Edit\" e3");
  CHECK(body_of(people, {.find = "Cy"}) == "Nothing matches \"Cy\".");
}

TEST_CASE("a view says what was left out and how to get it") {
  Tree long_page = tree_of({at(0, textbox, "", std::string(20000, 'x'))});
  long_page.omitted.below = true;
  CHECK_THAT(body_of(long_page), Contains("more bytes: read this ref") && Contains("Left out: more below"));

  std::ptrdiff_t letters = 0;
  for (int page = 1; page <= 4; ++page)
    letters += std::ranges::count(body_of(long_page, {.page = page, .long_text = LongText::whole}), 'x');
  // Two are in the word "textbox".
  CHECK(letters == 20002);
}

TEST_CASE("the pages of any tree are under 8 KB, and hold each informative element once") {
  CHECK(rc::check([] {
    const Tree source = any_tree();
    Refs refs;
    std::multiset<ElementKey> seen;
    for (int page = 1;; ++page) {
      const auto view = render(source, {.page = page, .long_text = LongText::whole}, refs);
      if (!view) break;
      RC_ASSERT(view->text.size() <= 8192U);
      for (const Node& node : view->nodes) seen.insert(node.element.key);
    }
    const auto shown = informative(source.elements, Structure{source.elements});
    for (std::size_t index = 0; index < shown.size(); ++index) {
      RC_ASSERT(seen.count(source.elements[index].key) == (shown[index] ? 1U : 0U));
    }
  }));
}

TEST_CASE("a ref is never given to another element") {
  Refs refs;
  const Ref first = refs.of({1, 1}, {"a"});
  CHECK(refs.of({1, 1}, {"a"}) == first);
  CHECK(refs.of({1, 2}, {"a"}) != first);
  refs.forget({1, 1});
  CHECK(refs.find(first).error().code == ErrorCode::stale_ref);
  CHECK(refs.of({1, 1}, {"a"}) != first);
  CHECK(refs.find({99}).error().code == ErrorCode::no_element);
}

TEST_CASE("an open menu is read from its pixels if its items have no names") {
  Tree tree =
      tree_of({at(0, Role::menu), at(1, Role::group), at(2, Role::menuitem, "Copy"), at(0, Role::menuitem)});
  tree.window.bounds = {0, 0, 400, 300};
  tree.elements[0].box = {-10, 20, 150, 100};
  CHECK(!drawn_area(tree));
  tree.elements[2].name.clear();
  CHECK(drawn_area(tree) == Rect{0, 20, 140, 100});
}

}  // namespace offstage::test
