#include "platform/browser/by_hand.hpp"

#include <array>

#include "embedded/hand_script.hpp"
#include "messages/text/text.hpp"
#include "platform/browser/actions.hpp"
#include "platform/browser/dialog.hpp"
#include "platform/browser/gestures.hpp"

namespace offstage::browser {
namespace {

using namespace std::chrono_literals;
using Kind = HandInput::Kind;

/// A page that is busy must not hold up the person's next input.
constexpr auto field_limit = 300ms;
constexpr std::array button_names{"left", "middle", "right"};
constexpr std::array button_bits{1, 4, 2};

/// What hand.js gives, in whichever frame has something to tell.
Json focused_field(const Page& page, std::optional<int> choice = {}) {
  std::vector<Command> commands;
  std::ignore = page.with([&](Tab& tab) {
    for (const auto& [id, frame] : tab.frames) {
      if (frame.world.serial == 0 || !tab.awaited_url.empty()) continue;
      const std::string_view function = embedded::hand_script.substr(0, embedded::hand_script.rfind(';'));
      commands.push_back(
          {"Runtime.evaluate",
           {{"expression", fmt::format("({})({})", function, choice ? std::to_string(*choice) : "null")},
            {"uniqueContextId", frame.world.unique_context},
            {"returnByValue", true}},
           frame.world.channel});
    }
  });
  Json field = Json::object();
  for (const Result<Json>& reply :
       page.within(field_limit).call_all(std::move(commands)).value_or(std::vector<Result<Json>>{})) {
    if (reply && member(*reply, "result", "value").is_object())
      field.update(member(*reply, "result", "value"));
  }
  return field;
}

/// Before the person leaves a password field, so that the page cannot repeat the password to the agent.
void protect_password(const Page& page) {
  const std::string password = text_at(focused_field(page), "password");
  const std::scoped_lock lock{page.tabs().mutex};
  if (!password.empty()) page.tabs().redactor.add_password(password);
}

Result<> point(const Page& page, const HandInput& input) {
  std::optional<int> button;
  Json dragged;
  ENSURE(page.with([&](Tab& tab) {
    if (input.kind == Kind::press) tab.held = input;
    if (tab.held) button = tab.held->button;
    if (input.kind != Kind::release) return;
    button = input.button;
    tab.held.reset();
    dragged = std::exchange(tab.dragged, {});
  }));
  const Spot spot{static_cast<double>(input.at.x), static_cast<double>(input.at.y)};
  std::vector<Command> events;
  for (const char* type : {"dragEnter", "dragOver", "drop"}) {
    if (!dragged.is_null())
      events.push_back(
          {"Input.dispatchDragEvent", {{"type", type}, {"x", spot.x}, {"y", spot.y}, {"data", dragged}}});
  }
  Json& event = events.emplace_back(pointer_gesture(Verb::hover, spot, input.keys).front()).params;
  if (button) {
    event.update({{"button", button_names.at(*button)},
                  {"buttons", input.kind == Kind::release ? 0 : button_bits.at(*button)}});
  }
  if (input.kind == Kind::wheel) {
    event.update({{"type", "mouseWheel"}, {"deltaX", input.by.x}, {"deltaY", input.by.y}});
  } else if (input.kind != Kind::move) {
    event.update({{"type", input.kind == Kind::press ? "mousePressed" : "mouseReleased"},
                  {"clickCount", input.clicks}});
  }
  return page.send_input(std::move(events));
}

Result<> navigate(const Page& page, const std::string& where) {
  if (where != "back" && where != "forward" && where != "reload" && !where.starts_with("http://") &&
      !where.starts_with("https://")) {
    return fail(ErrorCode::bad_request, "the agent's browser opens only http and https addresses");
  }
  auto done = perform(page, {.action = {Verb::navigate, where}}, {});
  const std::scoped_lock lock{page.tabs().mutex};
  page.tabs().work.disarm();
  return done;
}

Result<> choose_files(const Page& page, const Event& chooser, std::string_view lines) {
  std::vector<std::string> files;
  for (const std::string_view line : split(lines, '\n')) {
    if (trim(line).empty()) continue;
    const posix::Path file{files.emplace_back(trim(line))};
    if (std::error_code error; !file.is_absolute() || !std::filesystem::exists(file, error))
      return fail(ErrorCode::bad_request, "there is no file {}. Give its full path.", quote(files.back()));
  }
  ENSURE(page.call({"DOM.setFileInputFiles",
                    {{"files", files}, {"backendNodeId", member(chooser.params, "backendNodeId")}},
                    chooser.channel}));
  return {};
}

Result<> answer(const Page& page, const HandInput& input) {
  const bool accept = input.kind == Kind::answer;
  TRY(const auto asked, page.with([](Tab& tab) { return std::pair{tab.dialog, tab.chooser}; }));
  if (const auto& dialog = asked.first) {
    ENSURE(page.tabs().connection->call(
        {"Page.handleJavaScriptDialog", {{"accept", accept}, {"promptText", input.text}}, dialog->channel},
        page.deadline()));
    ENSURE(page.await([&dialog](Tab& tab) { return !tab.dialog || tab.dialog->serial != dialog->serial; }));
    return {};
  }
  if (asked.second) {
    if (accept) ENSURE(choose_files(page, *asked.second, input.text));
    return page.with([](Tab& tab) { tab.chooser.reset(); });
  }
  focused_field(page, accept ? parse_number<int>(input.text).value_or(-1) : -1);
  return {};
}

/// While the person has control, no request or console message is kept as evidence.
Result<> change_hands(const Page& page, bool person) {
  if (!person) {
    protect_password(page);
    focused_field(page, -1);
    if (auto held = page.with([](Tab& tab) { return tab.held; }).value_or(std::nullopt)) {
      held->kind = Kind::release;
      std::ignore = point(page, *held);
    }
  }
  Tabs& tabs = page.tabs();
  const std::scoped_lock lock{tabs.mutex};
  tabs.by_hand = person;
  tabs.work.disarm();
  for (auto& [number, tab] : tabs.open) tab.chooser.reset();
  return {};
}

Result<> send(const Page& page, const HandInput& input) {
  if (input.kind == Kind::take || input.kind == Kind::give_back)
    return change_hands(page, input.kind == Kind::take);
  if (input.kind == Kind::answer || input.kind == Kind::cancel) return answer(page, input);
  // As in any browser, the page behind a dialog takes no input.
  TRY(const bool blocked, page.with([](Tab& tab) { return tab.dialog.has_value(); }));
  if (blocked) return {};
  if (input.kind == Kind::press || input.keys.key == "Enter" || input.keys.key == "Tab")
    protect_password(page);
  switch (input.kind) {
    case Kind::navigate: return navigate(page, input.text);
    case Kind::key: return page.send_input(key_press(input.keys));
    case Kind::text:
      if (count_characters(input.text) == 1) return type_text(page, input.text);
      return page.send_input({{"Input.insertText", {{"text", input.text}}}});
    default: return point(page, input);
  }
}

std::optional<Prompt> prompt_of(const Tab& tab) {
  if (!tab.dialog) return tab.chooser ? std::optional{Prompt{Prompt::Kind::file}} : std::nullopt;
  const Dialog& dialog = *tab.dialog;
  if (dialog.type == "prompt") return Prompt{Prompt::Kind::text, dialog.message, {dialog.answer}};
  return Prompt{dialog.type == "alert" ? Prompt::Kind::alert : Prompt::Kind::confirm,
                dialog_elements(dialog).front().name};
}

}  // namespace

Result<std::optional<Prompt>> pass_on(const Page& page, std::span<const HandInput> inputs) {
  for (const HandInput& input : inputs) {
    ENSURE(page.deadline().not_stopped());
    ENSURE(send(page, input));
  }
  TRY(auto prompt, page.with(prompt_of));
  if (prompt) return prompt;
  const Json options = member(focused_field(page), "options");
  if (options.is_array()) return Prompt{Prompt::Kind::select, "", options.get<std::vector<std::string>>()};
  return std::nullopt;
}

}  // namespace offstage::browser
