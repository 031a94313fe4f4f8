#include "platform/browser/trace.hpp"

namespace offstage::browser {
namespace {

constexpr int buffer_kilobytes = 16'000;

std::string frame_of(const Json& event) {
  return text_at(event, "args", "frame") + text_at(event, "args", "data", "frame") +
         text_at(event, "args", "beginData", "frame");
}

void redact(Json& json, const Redactor& redactor) {
  if (json.is_string()) json = redactor.without_secrets(text_at(json));
  if (json.is_object()) json.erase("headers");
  if (!json.is_structured()) return;
  for (Json& part : json) redact(part, redactor);
}

/// The browser traces all of its processes. Of one that the session shares with another, as sessions on one
/// profile may, only the events that name the session's frames are its own.
Json own_events(Json events, const std::set<std::string>& frames, const Redactor& redactor) {
  std::set<double> used;
  std::set<double> shared;
  for (const Json& event : events) {
    if (text_at(event, "name") == "process_name" && text_at(event, "args", "name") != "Renderer")
      shared.insert(number_at(event, "pid"));
    if (const std::string frame = frame_of(event); !frame.empty())
      (frames.contains(frame) ? used : shared).insert(number_at(event, "pid"));
  }
  Json kept = Json::array();
  for (Json& event : events) {
    const double process = number_at(event, "pid");
    const bool names_threads = text_at(event, "ph") == "M" && text_at(event, "name").ends_with("_name");
    if (!used.contains(process) ||
        (shared.contains(process) && !names_threads && !frames.contains(frame_of(event))))
      continue;
    if (event.contains("args")) redact(event["args"], redactor);
    kept.push_back(std::move(event));
  }
  return kept;
}

}  // namespace

Result<> start_trace(Tabs& tabs, const Deadline& deadline) {
  const Json categories = Json::array(
      {"devtools.timeline", "disabled-by-default-devtools.timeline", "blink.user_timing", "loading"});
  ENSURE(tabs.connection->call({"Tracing.start",
                                {{"transferMode", "ReturnAsStream"},
                                 {"traceConfig",
                                  {{"includedCategories", categories},
                                   {"excludedCategories", Json::array({"*"})},
                                   {"traceBufferSizeInKb", buffer_kilobytes}}}}},
                               deadline));
  return {};
}

Result<std::string> finish_trace(Tabs& tabs, const Deadline& deadline) {
  std::unique_lock lock{tabs.mutex};
  tabs.trace_stream.reset();
  tabs.connection->send({"Tracing.end"});
  if (!tabs.changed.wait_until(lock, deadline.stop, deadline.at,
                               [&tabs] { return tabs.trace_stream.has_value(); })) {
    ENSURE(deadline.not_stopped());
    return fail(ErrorCode::not_responding, "the browser did not finish the trace in time");
  }
  const Json stream{{"handle", *tabs.trace_stream}};
  const auto [frames, redactor] = std::pair{tabs.frames_ever, tabs.redactor};
  lock.unlock();
  std::string text;
  for (bool ended = false; !ended;) {
    TRY(const Json chunk, tabs.connection->call({"IO.read", stream}, deadline));
    text += text_at(chunk, "data");
    ended = flag_at(chunk, "eof");
  }
  tabs.connection->send({"IO.close", stream});
  Json trace = parse_from_browser(std::move(text));
  return json_line({{"traceEvents", own_events(std::move(trace["traceEvents"]), frames, redactor)}});
}

}  // namespace offstage::browser
