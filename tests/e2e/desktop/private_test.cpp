#include "platform/posix/environment.hpp"
#include "tests/e2e/desktop/probe.hpp"

namespace offstage::test {
namespace {

struct PrivateDesktop {
  posix::TempFolder home = must(posix::TempFolder::make("offstage-home-"));
  posix::Path note = home.path() / "note.txt";
  Driver agent{SurfaceKind::private_,
               {{"HOME", home.path()},
                {"PATH", posix::current_environment().get("PATH")},
                {"LANG", "C.UTF-8"},
                {"WAYLAND_DISPLAY", "wayland-0"}}};

  void open_note(const std::string& editor = "org.xfce.mousepad") {
    must(posix::replace_file(note, "old"));
    agent.open(editor, {note});
    REQUIRE(eventually([this] { return outline(agent.read()).find("\"old") != std::string::npos; }));
  }

  bool note_becomes(const std::string& text) const {
    return eventually([&] { return content_of(note) == text; });
  }
};

}  // namespace

TEST_CASE_METHOD(PrivateDesktop, "an editor on a private desktop saves by menu item and by shortcut") {
  open_note();
  const Window window = agent.read().window;
  CHECK(window.app.entry == "org.xfce.mousepad");
  CHECK(window.app.program == "mousepad");

  CHECK(must(agent.perform(with_text(Verb::fill, "one ✓"), agent.at(Role::textbox))) == Route::accessibility);
  CHECK(agent.find(Role::menuitem, "Save").is(State::closed));
  agent.click(Role::menuitem, "Save");
  CHECK(note_becomes("one ✓"));

  CHECK(must(agent.perform(with_text(Verb::type, "\nTwo"))) == Route::direct_input);
  must(agent.perform(with_text(Verb::type, " é 你")));
  const Subject subject = must(agent.examine(shortcut("ctrl+s")));
  CHECK(subject.element.value().role == Role::textbox);
  CHECK(subject.activates.value().name == "Save");
  CHECK(subject.language == "en");
  must(agent.perform(shortcut("ctrl+s")));
  CHECK(note_becomes("one ✓\nTwo é 你"));

  const std::string variables = content_of(fmt::format("/proc/{}/environ", window.id.pid));
  CHECK_THAT(variables, Contains("HOME=" + home.path().string()) && !Contains("WAYLAND_DISPLAY"));
  CHECK(agent.surface->release(agent.visit.session, Disposal::keep_unsaved) == Remains::nothing);
  CHECK(::kill(window.id.pid, 0) != 0);
}

TEST_CASE_METHOD(PrivateDesktop, "unsaved work outlives its session, and can be saved in the next") {
  open_note();
  const WindowId editor = agent.window;
  must(agent.perform(with_text(Verb::fill, "precious"), agent.at(Role::textbox)));
  REQUIRE(agent.surface->release(agent.visit.session, Disposal::keep_unsaved) == Remains::unsaved_work);
  CHECK(!agent.handles.reader->windows(soon()));

  agent.attach();
  const Window question = agent.use("Save Changes");
  CHECK(question.owner == editor);
  CHECK(question.modal);
  const Subject subject = must(agent.examine({}, agent.at(Role::button, "Save")));
  CHECK(subject.surroundings.at(0).role == Role::dialog);
  agent.click(Role::button, "Save");
  CHECK(note_becomes("precious"));
}

TEST_CASE_METHOD(PrivateDesktop, "a dialog that a closed menu's item opens takes keys") {
  open_note();
  agent.click(Role::menuitem, "Save As...");
  agent.use("Save As");
  must(agent.perform(with_text(Verb::fill, "copy.txt"), agent.at(Role::textbox, "Name:")));
  must(agent.perform(shortcut("Enter")));
  CHECK(eventually([this] { return content_of(home.path() / "copy.txt") == "old"; }));
}

TEST_CASE_METHOD(PrivateDesktop,
                 "what lies under an open menu is not taken for the target of a click or of Enter") {
  open_note(GENERATE("org.xfce.mousepad", "featherpad"));
  const Element text = agent.find(Role::textbox);
  const Aim below_the_click{{}, Point{text.box.centre().x + 20, text.box.centre().y + 20}};
  const auto reaches_text = [&](const Action& action, const Aim& at) {
    return must(agent.examine(action, at)).element.value_or(Element{}).key == text.key;
  };
  CHECK(reaches_text({}, below_the_click));
  must(agent.perform({Verb::right_click}, {text.key}));
  CHECK(
      eventually([&] { return !reaches_text({}, below_the_click) && !reaches_text(shortcut("Enter"), {}); }));
}

TEST_CASE_METHOD(PrivateDesktop, "calculators work out a sum") {
  agent.open(GENERATE("galculator", "org.gnome.Calculator"));
  for (const char* key : {"7", "+", "8", "="}) agent.click(Role::button, key);
  std::string view;
  eventually([&] { return (view = outline(agent.read())).find("\"15\"") != std::string::npos; }, 20s);
  CHECK_THAT(view, Contains("\"15\""));
}

TEST_CASE_METHOD(PrivateDesktop, "a Qt editor saves what is typed") {
  open_note("featherpad");
  must(agent.perform(with_text(Verb::fill, ""), agent.at(Role::textbox)));
  must(agent.perform(with_text(Verb::type, "Hello, Qt")));
  agent.click(Role::menuitem, "Save");
  CHECK(eventually([&] { return content_of(note).starts_with("Hello, Qt"); }));
}

TEST_CASE_METHOD(PrivateDesktop, "a spreadsheet works out a formula, in a profile that is not the person's") {
  agent.open("libreoffice-calc");
  must(agent.perform(with_text(Verb::fill, "6\t7\t=A1*B1"), agent.at(Role::cell, "A1")));
  CHECK(eventually([this] { return agent.find(Role::cell, "C1").value == "42"; }));
  CHECK(!std::filesystem::exists(home.path() / ".config/libreoffice"));

  INFO("nothing is corrected, and an empty field empties its own cell");
  must(agent.perform(with_text(Verb::fill, "i\tteh\t\"TWo\" -- b"), agent.at(Role::cell, "A2")));
  must(agent.perform(with_text(Verb::fill, "\t\t1"), agent.at(Role::cell, "A1")));
  CHECK(eventually([this] { return agent.find(Role::cell, "C1").value == "1"; }));
  std::vector<std::string> values;
  for (const char* cell : {"A1", "B1", "A2", "B2", "C2"})
    values.push_back(agent.find(Role::cell, cell).value);
  CHECK(values == std::vector<std::string>{"", "", "i", "teh", "\"TWo\" -- b"});
}

TEST_CASE_METHOD(PrivateDesktop, "what is dragged is dropped") {
  const posix::Path entry = home.path() / ".local/share/applications/drop.desktop";
  must(posix::make_private_folder(entry.parent_path()));
  must(
      posix::replace_file(entry, fmt::format("[Desktop Entry]\nType=Application\nName=Drop\nExec=\"{}\" %f\n",
                                             fmt::join(probe_script("drop.py"), "\" \""))));
  agent.open("drop", {note});
  must(agent.perform({.verb = Verb::drag}, agent.at(Role::button, "Parcel"),
                     agent.at(Role::button, "Basket")));
  CHECK(note_becomes("pears"));
}

TEST_CASE_METHOD(PrivateDesktop, "a window whose program was killed is reported with its status") {
  agent.open("galculator");
  ::kill(agent.window.pid, SIGKILL);
  REQUIRE(eventually([this] { return must(agent.handles.reader->windows(soon())).empty(); }));
  const Error error = agent.handles.reader->read(agent.window, {}, soon()).error();
  CHECK(error.code == ErrorCode::no_window);
  CHECK_THAT(error.message, Contains("killed by signal 9"));
}

}  // namespace offstage::test
