#include "messages/wire/encode.hpp"

#include "messages/model/node.hpp"
#include "messages/model/overloaded.hpp"

namespace offstage {
namespace {

Json encode_node(const Node& node) {
  const Element& element = node.element;
  Json states = Json::array();
  for (std::size_t index = 0; index < enum_names<State>.size(); ++index) {
    if (element.is(static_cast<State>(index))) states.push_back(enum_names<State>.at(index));
  }
  const auto [x, y, width, height] = element.box;
  return {{"ref", to_string(node.ref)}, {"role", name_of(element.role)}, {"name", element.name},
          {"value", element.value},     {"states", std::move(states)},   {"box", {x, y, width, height}}};
}

Json encode_grant(const Grant& grant) { return {{"effect", name_of(grant.kind)}, {"place", grant.place}}; }

Json encode_row(const RowFinished& row) {
  return {{"row", row.row},
          {"line", row.line},
          {"session", row.session.text},
          {"state", name_of(row.state)},
          {"answer", row.answer},
          {"steps", row.steps},
          {"finished", row.finished},
          {"total", row.total}};
}

Json named_event(std::string_view name, Json data) { return {{"event", name}, {"data", std::move(data)}}; }

}  // namespace

Json encode(const Error& error) { return {{"code", name_of(error.code)}, {"message", error.message}}; }

Json encode(const Window& window) {
  return {{"windowID", to_string(window.id)},   {"app", window.app.name}, {"title", window.title},
          {"surface", name_of(window.surface)}, {"url", window.url},      {"lacks", window.lacks}};
}

Json encode(const SessionInfo& session) {
  const Window window = session.progress.window.value_or(Window{});
  const auto& pointer = session.progress.pointer;
  return {{"id", session.id.text},
          {"name", session.name},
          {"state", name_of(session.state)},
          {"goal", session.goal},
          {"status", session.progress.status},
          {"windowID", session.progress.window ? to_string(window.id) : ""},
          {"app", window.app.name},
          {"title", window.title},
          {"url", window.url},
          {"surface", session.progress.window ? encode(window)["surface"] : ""},
          {"entry", window.app.entry},
          {"pointer",
           pointer && pointer->first == window.id ? Json{pointer->second.x, pointer->second.y} : Json{}},
          {"node", session.node.empty() ? this_node : session.node},
          {"agent", session.agent},
          {"actions", session.progress.actions},
          {"autopilot", session.autopilot},
          {"unsaved_work", session.unsaved_work}};
}

Json encode(const ApprovalRequest& request) {
  return {{"id", request.id.text},
          {"session", request.session.text},
          {"effect", name_of(request.effect)},
          {"why", request.why},
          {"action", request.action},
          {"app", request.app},
          {"title", request.title},
          {"url", request.url},
          {"element", request.element},
          {"text", request.text},
          {"account", request.account},
          {"intent", request.intent},
          {"steps", request.steps},
          {"picture", request.picture != nullptr},
          {"grant", request.grant ? encode_grant(*request.grant) : Json{}}};
}

Json encode(const StandingApproval& approval) {
  Json json{{"id", approval.id.text},
            {"for", name_of(approval.session ? Span::session : Span::always)},
            {"session", approval.session.value_or(SessionId{}).text}};
  json.update(encode_grant(approval.grant));
  return json;
}

Json encode(const FeedEntry& entry) {
  const auto since_epoch = std::chrono::floor<std::chrono::milliseconds>(entry.time.time_since_epoch());
  return {{"session", entry.session.text},
          {"number", entry.number},
          {"time_ms", since_epoch.count()},
          {"kind", name_of(entry.kind)},
          {"text", entry.text}};
}

Json encode(const Event& event) {
  return std::visit(
      Overloaded{
          [](const SessionInfo& session) { return named_event("session", encode(session)); },
          [](const SessionDismissed& gone) { return named_event("dismissed", {{"id", gone.session.text}}); },
          [](const PreviewWanted& wanted) { return named_event("preview", {{"id", wanted.session.text}}); },
          [](const FeedEntry& entry) { return named_event("feed", encode(entry)); },
          [](const RowFinished& row) { return named_event("row", encode_row(row)); },
          [](const ApprovalRequest& request) { return named_event("approval", encode(request)); },
          [](const ApprovalClosed& closed) {
            return named_event("approval_closed", {{"id", closed.id.text}});
          }},
      event.what);
}

Json encode(const ToolResult& result) {
  Json json{{"outcome", name_of(result.outcome)}, {"text", result.text}};
  if (result.code) json["code"] = name_of(*result.code);
  if (result.window) json["windowID"] = to_string(*result.window);
  if (result.route) json["route"] = name_of(*result.route);
  if (result.windows) json["windows"] = encode(*result.windows);
  if (result.nodes) {
    Json& nodes = json["nodes"] = Json::array();
    for (const Node& node : *result.nodes) nodes.push_back(encode_node(node));
  }
  if (result.image) {
    json["image"] = {{"mimeType", fmt::format("image/{}", name_of(result.image->format))},
                     {"width", result.image->width},
                     {"height", result.image->height}};
  }
  return json;
}

Error decode_error(const Json& json) {
  return {parse_enum<ErrorCode>(json.value("code", "")).value_or(ErrorCode::unavailable),
          json.value("message", "")};
}

Result<FeedEntry> decode_feed_entry(const Json& json) {
  try {
    const std::chrono::milliseconds since_epoch{json.at("time_ms").get<std::int64_t>()};
    return FeedEntry{SessionId{json.at("session")},
                     json.at("number"),
                     std::chrono::system_clock::time_point{since_epoch},
                     parse_enum<FeedEntry::Kind>(json.at("kind").get<std::string>()).value(),
                     json.at("text"),
                     json.value("step", "")};
  } catch (const std::exception&) {
    return fail(ErrorCode::bad_request, "not a journal's entry");
  }
}

}  // namespace offstage
