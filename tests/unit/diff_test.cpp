#include "messages/tree/diff.hpp"

#include "messages/image/pixels.hpp"
#include "tests/unit/trees.hpp"

namespace offstage::test {
namespace {

using enum Role;

const Tree before = tree_of({at(0, button, "Save"), at(0, checkbox, "Bold", "", {State::checked}),
                             at(0, menuitem, "Open"), at(0, text, "Draft")});

std::string told(const Tree& after) {
  Refs refs;
  return render(diff(before, after), after, refs);
}

}  // namespace

TEST_CASE("a difference has a line for what came, changed and went") {
  Tree after = before;
  after.window.title = "Saved";
  after.elements[0].states.set(State::disabled);
  after.elements[1].states = {};
  after.elements[3] = {{"new"}, 0, status, "Saved 3 rows"};
  CHECK(told(after) ==
        "\n~ title \"Saved\"\n~ button \"Save\" e1 disabled\n~ checkbox \"Bold\" e2 (no longer checked)"
        "\n+ status \"Saved 3 rows\" e3\n- text \"Draft\"");
}

TEST_CASE("focus, a highlight, a move and a rebuilt copy are no change") {
  Tree after = before;
  after.elements[0].states.set(State::focused);
  after.elements[1].box.x = 40;
  after.elements[2].states.set(State::selected);
  after.elements[3].key = {"rebuilt"};
  CHECK(!diff(before, after).any());
  CHECK(diff(before, after).moved);
}

TEST_CASE("what a read left out of a very large tree has neither gone nor come") {
  Tree part = before;
  part.elements.pop_back();
  part.omitted.past_limit = true;
  part.elements[1].key = {"rebuilt"};
  part.elements[2].name.clear();
  CHECK(!diff(before, part).any());
  CHECK(!diff(part, before).any());
  part.elements[0].name = "Saved";
  CHECK(told(part) ==
        "\n~ button \"Saved\" e1\n! the tree is too large to tell what came or went; read with find");
}

TEST_CASE("a new order is a change, and is shown whole") {
  Tree after = before;
  std::swap(after.elements[0], after.elements[1]);
  CHECK_THAT(told(after), StartsWith("\nwindow 1/2") && Contains("\"Draft\""));
}

TEST_CASE("no tree differs from itself, and renaming any control is seen") {
  CHECK(rc::check([] {
    const Tree one = any_tree();
    RC_ASSERT(!diff(one, one).any());
    Tree other = one;
    const auto control = std::ranges::find(other.elements, button, &Element::role);
    if (control == other.elements.end()) return;
    control->name += "!";
    RC_ASSERT(diff(one, other).any());
  }));
}

TEST_CASE("a difference names the cells of a sheet that were emptied") {
  const auto sheet = [](const char* first, const char* others) {
    const States editable{State::editable};
    return tree_of({at(0, Role::table), at(1, Role::cell, "A1", first, editable),
                    at(1, Role::cell, "B1", others, editable), at(1, Role::cell, "C1", others, editable)});
  };
  const Tree old_sheet = sheet("", "old");
  const Tree after = sheet("new", "");
  Refs refs;
  CHECK(render(diff(old_sheet, after), after, refs) == "\n~ cell A1=\"new\"\n~ now empty: B1 C1");
}

TEST_CASE("pixels count as changed only where they then keep still, and are wider than a caret") {
  const Image blank{ImageFormat::bgrx, 100, 100, std::string(40000, '\0')};
  const auto painted = [&](Rect area, Colour colour) {
    Image image = blank;
    fill(image, area, colour);
    return image;
  };
  const Rect all = bounds_of(blank);
  const Image stroke = painted({10, 10, 20, 2}, 0xFF0000);
  const Image caret = painted({10, 10, 2, 20}, 0xFF0000);
  CHECK(came_to_differ(blank, stroke, stroke, all));
  CHECK(!came_to_differ(blank, stroke, stroke, {50, 50, 50, 50}));
  CHECK(!came_to_differ(blank, caret, caret, all));
  CHECK(!came_to_differ(blank, stroke, painted({10, 10, 20, 2}, 0x00FF00), all));
}

}  // namespace offstage::test
