#include "messages/tree/select.hpp"

#include "tests/unit/trees.hpp"

namespace offstage::test {
namespace {

using enum Role;

/// The index of the element that the target means, or the error's code.
std::string pick(const Tree& source, const Target& target) {
  Refs refs;
  const auto element = select(source, target, refs);
  return element ? element->key.text : std::string{name_of(element.error().code)};
}

const Tree people = tree_of({at(0, table, "People"),                                       //
                             at(1, row), at(2, cell, "Ann"), at(2, button, "Delete"),      //
                             at(1, row), at(2, cell, "Annabel"), at(2, button, "Delete"),  //
                             at(1, row), at(2, cell, "Cy"), at(2, button, "Restore")});

}  // namespace

TEST_CASE("a straight quote finds a curly one") {
  CHECK(pick(tree_of({at(0, button, "Don’t Save")}), {.name = "Don't Save"}) == "0");
}

TEST_CASE("a label stands for the unnamed field on its line, and for no other") {
  Tree dialog_tree = tree_of({at(0, text, "Find:"), at(0, textbox), at(0, text, "Options"), at(0, textbox),
                              at(0, text, "To"), at(0, textbox, "Copy")});
  for (int index = 0; const int y : {0, 0, 30, 60, 90, 90}) {
    dialog_tree.elements[index].box = {100 * (index % 2), y, 90, 20};
    ++index;
  }
  const auto& elements = dialog_tree.elements;
  CHECK(field_beside(dialog_tree, elements[0]) == &elements[1]);
  CHECK(field_beside(dialog_tree, elements[2]) == nullptr);
  CHECK(field_beside(dialog_tree, elements[4]) == nullptr);
}

TEST_CASE("a name matches exactly, else loosely, and a control beats its label") {
  const Tree form_tree =
      tree_of({at(0, button, "OK"), at(0, button, "ok"), at(0, text, "Name:"), at(0, textbox, "Name:"),
               at(0, menuitem, "Save As…", "", {State::closed}), at(0, menuitem, "Save")});
  CHECK(pick(form_tree, {.name = " ok "}) == "1");
  CHECK(pick(form_tree, {.name = "Ok"}) == "ambiguous");
  CHECK(pick(form_tree, {.name = "name"}) == "3");
  CHECK(pick(form_tree, {.name = "save as"}) == "4");
  CHECK(pick(form_tree, {.name = "Save", .role = button}) == "no_element");
  CHECK(pick(form_tree, {.role = textbox}) == "3");
}

TEST_CASE("a label whose name matches exactly does not beat the field that matches loosely") {
  CHECK(pick(tree_of({at(0, text, "Email"), at(0, textbox, "Email:")}), {.name = "Email"}) == "1");
}

TEST_CASE("within picks the row that holds the text, and never a neighbour's") {
  CHECK(pick(people, {.name = "Delete", .within = "Ann"}) == "3");
  CHECK(pick(people, {.name = "Delete", .within = "bel"}) == "6");
  CHECK(pick(people, {.name = "Delete", .within = "People"}) == "ambiguous");
  CHECK(pick(people, {.name = "Restore", .within = "Ann"}) == "no_element");
  CHECK(pick(people, {.name = "Restore", .within = "Nobody"}) == "no_element");
}

TEST_CASE("within does not reach from one card or group into the next") {
  const Tree cards = tree_of({at(0, main), at(1, group, "Billing"), at(2, textbox, "City"),
                              at(1, group, "Shipping"), at(2, textbox, "Street")});
  CHECK(pick(cards, {.name = "City", .within = "Billing"}) == "2");
  CHECK(pick(cards, {.name = "City", .within = "Shipping"}) == "no_element");
}

TEST_CASE("several matches are listed with what tells them apart") {
  Refs refs;
  CHECK_THAT(select(people, {.name = "Delete"}, refs).error().message,
             Contains("button \"Delete\" e1 near \"Ann\"") && Contains("e2 near \"Annabel\""));
}

TEST_CASE("a window is found by number or by title") {
  const std::vector<Window> windows{{.id = {7, 1}, .title = "2"},
                                    {.id = {7, 2}, .title = "a/b"},
                                    {.id = {7, 3}, .title = "a/b"},
                                    {.id = {8, 4}, .title = "Notes"}};
  CHECK(must(select(windows, {7, "2"})).id.number == 2);
  CHECK(must(select(windows, {8, "notes"})).id.number == 4);
  CHECK(select(windows, {7, "a/b"}).error().code == ErrorCode::ambiguous);
  CHECK(select(windows, {7, "Notes"}).error().code == ErrorCode::no_window);
}

TEST_CASE("an application is found by its entry, name or program, and is never a command") {
  const std::vector<App> apps{{"Text Editor", "org.example.Edit", "edit"}};
  for (const char* name : {"org.example.Edit.desktop", "text editor", "edit"})
    CHECK(must(select(apps, name)) == apps[0]);
  CHECK(select(apps, "edit; rm -rf ~").error().code == ErrorCode::bad_request);
}

}  // namespace offstage::test
