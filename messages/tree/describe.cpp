#include "messages/tree/describe.hpp"

#include "messages/text/text.hpp"

namespace offstage {
namespace {

bool worth_showing(const Element& element, State state) {
  const bool field =
      element.role == Role::textbox || element.role == Role::searchbox || element.role == Role::spinbutton;
  switch (state) {
    case State::editable: return !field;
    case State::readonly: return field;
    case State::haspopup: return element.role != Role::combobox && element.role != Role::menuitem;
    case State::clickable: return !element.is(State::from_pixels);
    case State::multiline:
    case State::submits:
    case State::destructive: return false;
    default: return true;
  }
}

}  // namespace

std::string label(const Element& element) {
  std::string text{name_of(element.role)};
  if (const auto name = trim(element.name); !name.empty()) text += " " + quote(name);
  return text;
}

std::string states_text(const Element& element) {
  std::string text;
  for (std::size_t index = 0; index < enum_names<State>.size(); ++index) {
    const auto state = static_cast<State>(index);
    if (element.is(state) && worth_showing(element, state)) text.append(" ").append(name_of(state));
  }
  for (const std::string& secret : element.secrets)
    text += fmt::format(" takes {{{{secret:{}}}}}", escape(secret));
  return text;
}

std::string describe(const Window& window) {
  if (!window.withheld.empty())
    return fmt::format("window {} ({}, blocked)", to_string(window.id), escape(window.app.name));
  std::string lacks;
  for (const std::string& missing : window.lacks) lacks += ", no " + missing;
  const std::string place =
      window.surface == SurfaceKind::browser
          ? quote(window.url, 300)
          : fmt::format("({}, {}{})", escape(window.app.name), name_of(window.surface), lacks);
  return fmt::format("{} {} {} {}", window.modal ? "modal dialog" : "window", to_string(window.id),
                     quote(window.title), place);
}

}  // namespace offstage
