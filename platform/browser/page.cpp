#include "platform/browser/page.hpp"

#include "embedded/page_script.hpp"
#include "messages/text/text.hpp"

namespace offstage::browser {
namespace {

using namespace std::chrono_literals;

/// Each round of probing can uncover one more level of closed shadow roots.
constexpr int most_probes = 6;
constexpr std::size_t most_nodes_a_probe = 2000;
/// A listener can be added to an element with no sign in the DOM.
constexpr auto probe_lifetime = 1s;
constexpr auto probe_group = "probe";

bool is_press(const std::string& type) {
  return type == "click" || type == "dblclick" || type == "mousedown" || type == "mouseup" ||
         type == "pointerdown" || type == "pointerup" || type == "contextmenu";
}

Result<Answer> answer_of(Json reply, int serial) {
  const Json& refusal = member(reply, "refusal");
  if (refusal.is_null()) return Answer{std::move(reply["value"]), serial};
  std::string message = text_at(refusal, "message");
  std::size_t at = 0;
  for (const Json& text : member(refusal, "texts")) {
    const std::string quoted = quote(text_at(text));
    at = message.find("{}", at);
    message.replace(at, 2, quoted);
    at += quoted.size();
  }
  return fail(parse_enum<ErrorCode>(text_at(refusal, "code")).value_or(ErrorCode::unavailable), "{}",
              message);
}

Frame& frame_in(Tab& tab, const std::string& frame) { return tab.frames[frame.empty() ? tab.target : frame]; }

}  // namespace

ElementKey key_in(int serial, std::string_view key) { return {fmt::format("{}:{}", serial, key)}; }

Error stale_ref() {
  return {ErrorCode::stale_ref, "the page that held the element has gone. Read the window again."};
}

Result<bool> Page::await(const std::function<bool(Tab&)>& holds) const {
  std::unique_lock lock{tabs_->mutex};
  const bool held = tabs_->changed.wait_until(lock, deadline_.stop, deadline_.at, [&] {
    const auto tab = tabs_->find(id_);
    return !tab || holds(**tab);
  });
  ENSURE(tabs_->find(id_));
  if (!held) ENSURE(deadline_.not_stopped());
  return held;
}

Result<std::vector<Result<Json>>> Page::call_all(std::vector<Command> commands) const {
  struct Replies {
    std::vector<Result<Json>> list;
    std::size_t missing = 0;
  };
  ENSURE(deadline_.not_stopped());
  TRY(const std::string own_channel, with([](Tab& tab) { return tab.channel; }));
  const auto replies = std::make_shared<Replies>(std::vector<Result<Json>>(commands.size()), commands.size());
  for (std::size_t index = 0; index < commands.size(); ++index) {
    if (commands[index].channel.empty()) commands[index].channel = own_channel;
    // A command to a tab that closes is never answered, so the handler must not keep the tabs alive.
    const bool sent = tabs_->connection->send(
        commands[index], [weak = std::weak_ptr{tabs_}, replies, index](Result<Json> reply) {
          const auto tabs = weak.lock();
          if (!tabs) return;
          const std::scoped_lock lock{tabs->mutex};
          replies->list[index] = std::move(reply);
          if (--replies->missing == 0) tabs->changed.notify_all();
        });
    if (!sent) return tl::unexpected{browser_gone()};
  }
  bool answered = false;
  TRY(const bool ended,
      await([&](Tab& tab) { return (answered = replies->missing == 0) || tab.dialog || tab.crashed; }));
  if (answered) return std::move(replies->list);
  if (ended)
    return fail(ErrorCode::not_actionable, "the page has crashed or shows a dialog. Read the window.");
  return fail(ErrorCode::not_responding,
              "the page did not answer: its script is busy, or waits on a dialog in another tab. Try again, "
              "or close the tab.");
}

Result<Json> Page::call(Command command) const {
  TRY(auto replies, call_all({std::move(command)}));
  return std::move(replies.front());
}

Result<> Page::send_input(std::vector<Command> commands) const {
  const auto replies = call_all(std::move(commands));
  if (replies || replies.error().code == ErrorCode::not_actionable ||
      replies.error().code == ErrorCode::no_window)
    return {};
  return failure(replies);
}

Result<World> Page::world_of(const std::string& frame) const {
  const auto look = [&frame](Tab& tab) -> Frame {
    const auto found = tab.frames.find(frame.empty() ? tab.target : frame);
    return found == tab.frames.end() ? Frame{}
                                     : Frame{found->first, found->second.channel, "", found->second.world};
  };
  TRY(Frame known, with(look));
  if (known.world.serial != 0) return known.world;
  if (known.channel.empty()) return tl::unexpected{stale_ref()};
  // A document that was there before the tab was attached, or that no script has touched.
  TRY(const Json made, call({"Page.createIsolatedWorld",
                             {{"frameId", known.parent}, {"worldName", world_name}},
                             known.channel}));
  ENSURE(call({"Runtime.evaluate",
               {{"expression", embedded::page_script}, {"contextId", member(made, "executionContextId")}},
               known.channel}));
  TRY(known, with(look));
  if (known.world.serial == 0)
    return fail(ErrorCode::window_changed, "the page is being replaced. Read the window again.");
  return known.world;
}

Result<Place> Page::place_of(const ElementKey& key) const {
  const auto parts = split(key.text, ':');
  const int serial = parse_number<int>(parts.front()).value_or(-1);
  TRY(const std::string frame, with([serial](Tab& tab) {
        const auto found = std::ranges::find(tab.frames, serial,
                                             [](const auto& known) { return known.second.world.serial; });
        return found == tab.frames.end() ? "" : found->first;
      }));
  if (frame.empty()) return tl::unexpected{stale_ref()};
  return Place{frame, serial, std::string{parts.back()}};
}

Result<Json> Page::evaluate(const World& world, const std::string& frame, std::string_view operation,
                            const Json& request, bool again) const {
  const std::string expression =
      fmt::format("offstage.call('{}',{},{})", operation, json_line(request), again);
  TRY(const Json evaluated,
      call({"Runtime.evaluate",
            {{"expression", expression}, {"uniqueContextId", world.unique_context}, {"awaitPromise", true}},
            world.channel}));
  if (evaluated.contains("exceptionDetails")) {
    return fail(ErrorCode::unavailable, "the page could not be read: {}",
                quote(text_at(evaluated, "result", "description")));
  }
  Json reply = parse_from_browser(text_at(evaluated, "result", "value"));
  ENSURE(with([&](Tab& tab) {
    for (const Json& password : member(reply, "passwords")) tabs_->redactor.add_password(text_at(password));
    if (frame.empty() || frame == tab.target) tab.window.title = text_at(reply, "title");
    if (!reply.contains("refusal")) return;
    for (Json& text : reply["refusal"]["texts"]) text = tabs_->redactor.without_passwords(text_at(text));
  }));
  return reply;
}

Result<Answer> Page::run(const std::string& frame, std::string_view operation, const Json& request) const {
  TRY(const World world, world_of(frame));
  TRY(Json reply, evaluate(world, frame, operation, request, false));
  return answer_of(std::move(reply), world.serial);
}

Result<Answer> Page::ask(const std::string& frame, std::string_view operation, const Json& request) const {
  TRY(const World world, world_of(frame));
  TRY(Json reply, evaluate(world, frame, operation, request, false));
  // Not soon after an input, when what a probe finds would pass for the input's effect.
  TRY(bool due, with([&](Tab& tab) {
        return Clock::now() - frame_in(tab, frame).probed_at > probe_lifetime &&
               tabs_->work.since_input() > probe_lifetime;
      }));
  for (int round = 0; round < most_probes && (std::exchange(due, false) || flag_at(reply, "probe"));
       ++round) {
    TRY(const bool news, probe(world, frame));
    if (!news) break;
    TRY(reply, evaluate(world, frame, operation, request, true));
  }
  return answer_of(std::move(reply), world.serial);
}

Result<Json> Page::run_on(const ElementKey& key, std::string_view operation, Json request) const {
  TRY(const Place place, place_of(key));
  request["key"] = place.key;
  TRY(const World world, world_of(place.frame));
  if (world.serial != place.serial) return tl::unexpected{stale_ref()};
  TRY(Json reply, evaluate(world, place.frame, operation, request, false));
  return answer_of(std::move(reply), world.serial).map([](Answer answer) { return std::move(answer.value); });
}

Result<bool> Page::probe(const World& world, const std::string& frame) const {
  TRY(std::string document, with([&](Tab& tab) { return frame_in(tab, frame).document; }));
  if (document.empty()) {
    TRY(const Json found, call({"Runtime.evaluate",
                                {{"expression", "document"}, {"uniqueContextId", world.unique_context}},
                                world.channel}));
    document = text_at(found, "result", "objectId");
  }
  // A deep serialisation names an element's shadow root, closed or not, and the frame that it holds.
  const Json deep{{"serialization", "deep"},
                  {"maxDepth", 2},
                  {"additionalParameters", {{"maxNodeDepth", 0}, {"includeShadowTree", "all"}}}};
  TRY(const auto found, call_all({{"Runtime.evaluate",
                                   {{"expression", "offstage.takeDoubts()"},
                                    {"uniqueContextId", world.unique_context},
                                    {"objectGroup", probe_group},
                                    {"serializationOptions", deep}},
                                   world.channel},
                                  {"DOMDebugger.getEventListeners",
                                   {{"objectId", document}, {"depth", -1}, {"pierce", true}},
                                   world.channel}}));
  for (const auto& part : found) {
    if (!part) return failure(part);
  }

  Json frames = Json::array();
  std::vector<int> nodes;
  for (int index = 0; const Json& doubt : member(*found[0], "result", "deepSerializedValue", "value")) {
    if (const Json& id = member(doubt, "value", "frameId"); id.is_string()) frames.push_back({index, id});
    const Json& root = member(doubt, "value", "shadowRoot", "value");
    if (text_at(root, "mode") == "closed")
      nodes.push_back(static_cast<int>(number_at(root, "backendNodeId")));
    ++index;
  }
  for (const Json& listener : member(*found[1], "listeners")) {
    if (is_press(text_at(listener, "type")))
      nodes.push_back(static_cast<int>(number_at(listener, "backendNodeId")));
  }
  std::vector<Command> lookups;
  ENSURE(with([&](Tab& tab) {
    Frame& known = frame_in(tab, frame);
    if (known.world.serial != world.serial) return;
    known.document = document;
    known.probed_at = Clock::now();
    for (const int node : nodes) {
      if (lookups.size() == most_nodes_a_probe || !known.nodes_told.insert(node).second) continue;
      lookups.push_back(
          {"DOM.resolveNode",
           {{"backendNodeId", node}, {"executionContextId", world.context}, {"objectGroup", probe_group}},
           world.channel});
    }
  }));
  const bool news = !frames.empty() || !lookups.empty();
  if (news) {
    TRY(const auto objects, call_all(std::move(lookups)));
    Json arguments = Json::array({{{"value", frames}}});
    for (const auto& object : objects) {
      if (const Json id = object ? member(*object, "object", "objectId") : Json{}; id.is_string())
        arguments.push_back({{"objectId", id}});
    }
    tabs_->connection->send({"Runtime.callFunctionOn",
                             {{"functionDeclaration", "(...found) => offstage.learn(...found)"},
                              {"objectId", document},
                              {"arguments", arguments}},
                             world.channel});
  }
  tabs_->connection->send({"Runtime.releaseObjectGroup", {{"objectGroup", probe_group}}, world.channel});
  return news;
}

}  // namespace offstage::browser
