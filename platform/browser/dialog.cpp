#include "platform/browser/dialog.hpp"

#include "messages/text/text.hpp"

namespace offstage::browser {
namespace {

ElementKey part_key(const Dialog& dialog, std::string_view part) { return key_in(dialog.serial, part); }

}  // namespace

std::vector<Element> dialog_elements(const Dialog& dialog) {
  const std::string message =
      dialog.type == "beforeunload" ? "Leave this page? Changes may not be saved." : dialog.message;
  std::vector<Element> elements{{part_key(dialog, "box"), 0, Role::dialog, message, "", {State::modal}}};
  if (dialog.type == "prompt") {
    elements.push_back({part_key(dialog, "answer"),
                        1,
                        Role::textbox,
                        message,
                        dialog.answer,
                        {State::editable, State::focused}});
  }
  elements.push_back({part_key(dialog, "ok"), 1, Role::button, "OK", "", {State::default_}});
  if (dialog.type != "alert") elements.push_back({part_key(dialog, "cancel"), 1, Role::button, "Cancel"});
  return elements;
}

Result<Subject> examine_dialog(const Dialog& dialog, const Intent& intent) {
  const std::vector<Element> elements = dialog_elements(dialog);
  const auto part = [&elements](const ElementKey& key) {
    const auto found = std::ranges::find(elements, key, &Element::key);
    return found == elements.end() ? std::nullopt : std::optional{*found};
  };
  const Action& action = intent.action;
  const bool keyed = action.verb == Verb::shortcut || action.verb == Verb::type;
  Subject subject{.surroundings = {elements.front()}, .url = dialog.url, .language = "en"};
  subject.element = intent.at.element ? part(*intent.at.element)
                    : keyed           ? std::optional{elements[1]}
                                      : std::nullopt;
  if (!subject.element) {
    return fail(ErrorCode::not_actionable, "the page is behind the dialog {}. Answer that first.",
                quote(elements.front().name));
  }
  if (action.verb == Verb::shortcut ? action.keys.key == "Enter" : keyed && action.text.ends_with('\n')) {
    subject.activates =
        subject.element->role == Role::button ? subject.element : part(part_key(dialog, "ok"));
  }
  if (dialog.type == "prompt" && action.verb != Verb::fill) subject.form = {{dialog.message, dialog.answer}};
  return subject;
}

Result<> act_on_dialog(const Page& page, const Dialog& dialog, const Action& action, const Subject& subject) {
  std::string answer = dialog.answer;
  const bool writes =
      subject.element->role == Role::textbox && (action.verb == Verb::fill || action.verb == Verb::type);
  if (writes) {
    answer = (action.verb == Verb::type ? answer : "") + action.text.substr(0, action.text.find('\n'));
    ENSURE(page.with([&answer](Tab& tab) {
      if (tab.dialog) tab.dialog->answer = answer;
      tab.stirred = true;
    }));
  }
  const auto& pressed = action.verb == Verb::click ? subject.element : subject.activates;
  if ((!pressed || pressed->role != Role::button) && action.keys.key != "Escape") {
    if (writes) return {};
    return fail(ErrorCode::bad_request, "a dialog takes a click on OK or Cancel, or a fill of its field");
  }
  const bool accept = pressed && pressed->key == part_key(dialog, "ok");
  ENSURE(page.tabs().connection->call(
      {"Page.handleJavaScriptDialog", {{"accept", accept}, {"promptText", answer}}, dialog.channel},
      page.deadline()));
  std::ignore =
      page.await([&dialog](Tab& tab) { return !tab.dialog || tab.dialog->serial != dialog.serial; });
  return {};
}

}  // namespace offstage::browser
