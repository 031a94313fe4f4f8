#include "platform/browser/actions.hpp"

#include "messages/text/text.hpp"
#include "messages/tree/phrase.hpp"
#include "platform/browser/dialog.hpp"
#include "platform/browser/gestures.hpp"

namespace offstage::browser {
namespace {

using namespace std::chrono_literals;

constexpr auto chooser_wait = 2s;
constexpr auto close_wait = 2s;
constexpr auto list_wait = 3s;
constexpr int most_slider_steps = 1000;

Result<> press(const Page& page, std::string key) {
  return page.send_input(key_press({.key = std::move(key)}));
}

Result<> click(const Page& page, const ElementKey& key, const Keys& held = {}) {
  TRY(const Spot spot, spot_of(page, {key}));
  return page.send_input(pointer_gesture(Verb::click, spot, held));
}

Result<> write_over(const Page& page, const std::string& text, bool select_all) {
  // An editor that keeps its own selection follows the key, and not the DOM's.
  std::vector<Command> events = select_all ? key_press({.ctrl = true, .key = "a"}) : std::vector<Command>{};
  if (text.empty()) {
    std::ranges::move(key_press({.key = "Backspace"}), std::back_inserter(events));
  } else {
    events.push_back({"Input.insertText", {{"text", text}}});
  }
  return page.send_input(std::move(events));
}

Result<> step_slider(const Page& page, const ElementKey& key, const std::string& text) {
  const auto wanted = parse_number<double>(trim(text));
  if (!wanted) return fail(ErrorCode::bad_request, "a slider takes a number, not {}", quote(text));
  TRY(Json now, page.run_on(key, "numberOf"));
  const bool rises = *wanted > number_at(now);
  for (int step = 0;
       step < most_slider_steps && (rises ? number_at(now) < *wanted : number_at(now) > *wanted); ++step) {
    ENSURE(press(page, rises ? "ArrowUp" : "ArrowDown"));
    TRY(Json next, page.run_on(key, "numberOf"));
    if (std::exchange(now, next) == next) break;
  }
  return {};
}

/// Opens a list that the page built itself, types into it if it can be searched, and clicks the option.
Result<> choose_in_custom_list(const Page& page, const Element& control, const std::string& label) {
  const auto look = [&](bool opened, bool must) -> Result<Json> {
    if (opened) {
      ENSURE(settle(page.within(list_wait)));
      ENSURE(page.with([&page](Tab& /*tab*/) { page.tabs().work.arm(); }));
    }
    auto option =
        page.run_on(control.key, "findOption", {{"text", label}, {"opened", opened}, {"must", must}});
    if (!option && opened) return after_input(option.error(), ". The list was opened.");
    return option;
  };
  const bool searches = control.is(State::editable);
  const bool always_open = control.role == Role::listbox || control.role == Role::radiogroup;
  TRY(Json option, look(false, always_open));
  if (option.is_null()) {
    if (!control.is(State::expanded)) ENSURE(click(page, control.key));
    TRY(option, look(true, !searches));
  }
  if (option.is_null()) {
    ENSURE(page.send_input(key_press({.ctrl = true, .key = "a"})));
    ENSURE(type_text(page, label.substr(0, label.find_first_of("\n\t"))));
    TRY(option, look(true, true));
  }
  TRY(const Place place, page.place_of(control.key));
  return click(page, key_in(place.serial, text_at(option)));
}

Result<> set_value(const Page& page, const Element& element, const Action& action) {
  if (selects_phrase(action, element))
    return page.run_on(element.key, "selectPhrase", {{"text", action.text}}).map([](const Json& /*nothing*/) {
    });
  TRY(const Json plan, page.run_on(element.key, "planValue",
                                   {{"text", action.text}, {"choosing", action.verb == Verb::select}}));
  const std::string send = text_at(plan, "send");
  if (send == "click") return click(page, element.key);
  if (send == "insert" || send == "replace")
    return write_over(page, text_at(plan, "text"), send == "replace");
  if (send == "custom") {
    const bool numeric = element.role == Role::slider || element.role == Role::spinbutton;
    return numeric ? step_slider(page, element.key, action.text)
                   : choose_in_custom_list(page, element, action.text);
  }
  if (send == "key") {
    ENSURE(press(page, text_at(plan, "key")));
    // The key may have led to another page or to a dialog.
    std::ignore = page.run_on(element.key, "finishNudge");
  }
  for (bool first = true; const Json& option : member(plan, "keys")) {
    TRY(const Place place, page.place_of(element.key));
    ENSURE(click(page, key_in(place.serial, text_at(option)), {.ctrl = !std::exchange(first, false)}));
  }
  return {};
}

Result<> upload(const Page& page, const Element& element, const std::vector<std::string>& files) {
  for (const std::string& file : files) {
    if (std::error_code error; !std::filesystem::exists(file, error))
      return fail(ErrorCode::bad_request, "there is no file {}", quote(file));
  }
  TRY(const Place place, page.place_of(element.key));
  TRY(const World world, page.world_of(place.frame));
  TRY(const Json field, page.call({"Runtime.evaluate",
                                   {{"expression", fmt::format("offstage.fileField('{}')", place.key)},
                                    {"uniqueContextId", world.unique_context}},
                                   world.channel}));
  Command set{"DOM.setFileInputFiles", {{"files", files}}, world.channel};
  if (text_at(field, "result", "subtype") == "node") {
    set.params["objectId"] = text_at(field, "result", "objectId");
  } else {
    ENSURE(page.with([](Tab& tab) {
      tab.chooser.reset();
      tab.wants_chooser = true;
    }));
    const auto asked = click(page, element.key).and_then([&page] {
      return page.within(chooser_wait).await([](Tab& tab) { return tab.chooser.has_value(); });
    });
    TRY(const auto chooser, page.with([](Tab& tab) {
      tab.wants_chooser = false;
      return tab.chooser;
    }));
    if (!asked) return failure(asked);
    if (!chooser)
      return after_input(
          {ErrorCode::not_actionable, "the element was clicked, but the page did not ask for a file"});
    set.params["backendNodeId"] = member(chooser->params, "backendNodeId");
    set.channel = chooser->channel;
  }
  return page.call(set).map([](const Json& /*nothing*/) {});
}

Result<> scroll(const Page& page, const Intent& intent, const Examination& found) {
  const Direction direction = intent.action.direction;
  const bool sideways = direction == Direction::left || direction == Direction::right;
  const double sign = direction == Direction::up || direction == Direction::left ? -1 : 1;
  const Json request{{"axis", sideways ? "x" : "y"}, {"pages", sign * intent.action.pages}};
  const bool aimed = (intent.at.element || intent.at.point) && found.subject.element;
  TRY(const Json rest,
      aimed ? page.run_on(found.subject.element->key, "scroll", request)
            : page.run("", "scroll", request).map([](Answer answer) { return std::move(answer.value); }));
  if (!rest.is_null()) {
    const Point centre =
        aimed ? found.subject.element->box.intersection(found.subject.window.bounds).centre() : Point{};
    const Spot middle = aimed ? Spot{static_cast<double>(centre.x), static_cast<double>(centre.y)}
                              : Spot{number_at(rest, "wheel", "x"), number_at(rest, "wheel", "y")};
    ENSURE(page.send_input({wheel_turn(found.spot.value_or(middle), sideways, number_at(rest, "distance"))}));
  }
  std::ignore = page.run("", "drawn", {});
  return {};
}

Result<> navigate(const Page& page, const std::string& where) {
  TRY(const std::string channel, page.with([](Tab& tab) {
    tab.crashed = false;
    return tab.channel;
  }));
  Command command{"Page.reload", Json::object(), channel};
  if (where == "back" || where == "forward") {
    TRY(const Json history, page.call({"Page.getNavigationHistory"}));
    const Json& entries = member(history, "entries");
    const auto current = static_cast<std::size_t>(number_at(history, "currentIndex"));
    // Back from the first entry wraps round, to an index past the last.
    const std::size_t index = where == "back" ? current - 1 : current + 1;
    if (index >= entries.size() || text_at(entries[index], "url") == "about:blank") {
      return fail(ErrorCode::not_actionable, "the tab has no page to go {} to", where);
    }
    command = {"Page.navigateToHistoryEntry", {{"entryId", member(entries[index], "id")}}, channel};
  } else if (where != "reload") {
    return go_to(page, where).map([](bool /*loaded*/) {});
  }
  ENSURE(page.with([&page](Tab& tab) { page.tabs().work.begin(tab.target, 1s); }));
  return page.send_input({command});
}

Result<> resize(const Page& page, const Rect& size) {
  ENSURE(page.call(
      {"Emulation.setDeviceMetricsOverride",
       {{"width", size.width}, {"height", size.height}, {"deviceScaleFactor", 1}, {"mobile", false}}}));
  ENSURE(page.with([&size](Tab& tab) { tab.window.bounds = {0, 0, size.width, size.height}; }));
  std::ignore = page.run("", "drawn", {});
  return {};
}

/// The page may ask whether to leave. One that cannot be asked is closed outright.
Result<> close(const Page& page) {
  TRY(const bool asked, page.with([&page](Tab& tab) {
    const bool can_ask = !tab.dialog && !tab.crashed && tab.awaited_url.empty();
    return can_ask && page.tabs().connection->send({"Page.close", Json::object(), tab.channel});
  }));
  if (asked && page.within(close_wait).await([](Tab& tab) { return tab.dialog.has_value(); }).value_or(true))
    return {};
  ENSURE(page.with([&page](Tab& tab) {
    page.tabs().connection->send({"Target.closeTarget", {{"targetId", tab.target}}});
  }));
  std::ignore = page.within(close_wait).await([](Tab& /*tab*/) { return false; });
  return {};
}

Result<> send_keys(const Page& page, const Intent& intent, const Examination& found) {
  const auto& element = found.subject.element;
  if (intent.at.point && found.spot && !(element && element->is(State::editable))) {
    return fail(ErrorCode::bad_request,
                "there is no field at that position. Click it, then send the keys with no target.");
  }
  if (element && (intent.at.element || intent.at.point)) ENSURE(page.run_on(element->key, "focus"));
  if (intent.action.verb == Verb::type) return type_text(page, intent.action.text);
  return page.send_input(key_press(intent.action.keys));
}

Result<> use_pointer(const Page& page, const Intent& intent, const Examination& found) {
  const Action& action = intent.action;
  if (found.in_drop_down && action.verb == Verb::click)
    return set_value(page, *found.subject.element, {Verb::select});
  TRY(const Spot spot, found.spot ? Result<Spot>{*found.spot} : spot_of(page, intent.at));
  if (action.verb == Verb::drag) return drag(page, spot, intent.to, action.keys);
  return page.send_input(pointer_gesture(action.verb, spot, action.keys));
}

}  // namespace

Result<bool> go_to(const Page& page, const std::string& url) {
  ENSURE(page.with([&page](Tab& /*tab*/) { page.tabs().refusal.reset(); }));
  const auto reply = page.call({"Page.navigate", {{"url", url}}});
  if (!reply && reply.error().code == ErrorCode::not_actionable) return true;
  if (!reply && reply.error().code == ErrorCode::not_responding)
    return fail(ErrorCode::timeout, "{} did not answer in time", quote(url));
  if (!reply) return failure(reply);
  const std::string error = text_at(*reply, "errorText");
  // An error status with no body still has a page to show.
  if (error.empty() || error == "net::ERR_HTTP_RESPONSE_CODE_FAILURE") return true;
  if (flag_at(*reply, "isDownload")) {
    ENSURE(page.within(1s).await([&page](Tab& /*tab*/) { return page.tabs().downloads_begun > 0; }));
    return false;
  }
  TRY(const auto refusal, page.with([&page](Tab& /*tab*/) { return page.tabs().refusal; }));
  if (refusal) return tl::unexpected{*refusal};
  return fail(ErrorCode::unavailable, "{} could not be loaded: {}. Check the address.", quote(url),
              escape(error));
}

Result<> perform(const Page& page, const Intent& intent, const Examination& found) {
  const Action& action = intent.action;
  const auto& element = found.subject.element;
  TRY(const auto dialog, page.with([&](Tab& tab) {
    page.tabs().work.arm();
    page.tabs().downloads_begun = 0;
    tab.stirred = true;
    tab.used_socket = false;
    if (element && element->is(State::password))
      page.tabs().redactor.add_password(action.text.substr(0, action.text.find_first_of("\n\t")));
    return tab.dialog;
  }));
  if (dialog && action.verb != Verb::close) return act_on_dialog(page, *dialog, action, found.subject);
  switch (action.verb) {
    case Verb::fill:
    case Verb::select:
    case Verb::upload:
      if (!element) return fail(ErrorCode::no_element, "{} needs a target", name_of(action.verb));
      return action.verb == Verb::upload ? upload(page, *element, action.files)
                                         : set_value(page, *element, action);
    case Verb::type:
    case Verb::shortcut: return send_keys(page, intent, found);
    case Verb::scroll: return scroll(page, intent, found);
    case Verb::navigate: return navigate(page, action.text);
    case Verb::resize: return resize(page, action.size);
    case Verb::close: return close(page);
    default: return use_pointer(page, intent, found);
  }
}

}  // namespace offstage::browser
