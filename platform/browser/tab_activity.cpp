// The events that tell what a session's pages do: scripts, requests and downloads.

#include <re2/re2.h>

#include "platform/browser/tabs.hpp"

namespace offstage::browser {
namespace {

using namespace std::chrono_literals;

constexpr auto request_limit = 4s;
/// An answer that is still arriving after this is taken for a stream.
constexpr auto body_limit = 700ms;
constexpr auto download_limit = 8s;
/// An error this soon after an input is put down to it, even if the page had come to rest.
constexpr auto aftermath = 1s;
constexpr int first_error_status = 400;

/// Polls differ only in their numbers, such as a time or a cursor.
std::string kind_of(std::string text) {
  static const RE2 digits{"[0-9]+"};
  RE2::GlobalReplace(&text, digits, "");
  return text;
}

std::string words_of(const Json& object) {
  if (const Json& value = member(object, "value"); !value.is_null())
    return value.is_string() ? text_at(value) : value.dump();
  const std::string description = text_at(object, "description");
  const Json& properties = member(object, "preview", "properties");
  if (properties.empty() || text_at(object, "subtype") == "error")
    return description.empty() ? text_at(object, "type") : description;
  std::string words;
  for (const Json& property : properties) {
    words += fmt::format("{}{}: {}", words.empty() ? "{" : ", ", text_at(property, "name"),
                         text_at(property, "value"));
  }
  return words + "}";
}

}  // namespace

void Tabs::on_script_event(Tab& tab, const Event& event) {
  const auto& [method, params, channel] = event;
  if (method == "Runtime.executionContextCreated") {
    const Json& made = member(params, "context");
    if (text_at(made, "name") != world_name) return;
    Frame& frame = tab.frames[text_at(made, "auxData", "frameId")];
    if (frame.world.unique_context == text_at(made, "uniqueId")) return;
    frame = {frame.parent,
             channel,
             frame.url,
             {++last_serial_, channel, static_cast<int>(number_at(made, "id")), text_at(made, "uniqueId")}};
  } else if (method == "Runtime.executionContextDestroyed" || method == "Runtime.executionContextsCleared") {
    const std::string gone = text_at(params, "executionContextUniqueId");
    for (auto& [id, frame] : tab.frames) {
      if (gone.empty() ? frame.world.channel == channel : frame.world.unique_context == gone)
        frame.world = {};
    }
  } else if (method == "Runtime.bindingCalled") {
    for (const auto& [id, frame] : tab.frames) {
      if (frame.world.channel != channel ||
          frame.world.context != static_cast<int>(number_at(params, "executionContextId")))
        continue;
      tab.stirred = true;
      tab.stirred_frames.insert(id);
      if (id == tab.target) tab.window.title = text_at(params, "payload");
    }
  } else if (method == "Runtime.consoleAPICalled") {
    std::string text;
    for (const Json& argument : member(params, "args"))
      text += (text.empty() ? "" : " ") + words_of(argument);
    records.add_console(text_at(params, "type"), std::move(text));
  } else if (method == "Runtime.exceptionThrown") {
    const Json& details = member(params, "exceptionDetails");
    const std::string text =
        details.contains("exception") ? words_of(member(details, "exception")) : text_at(details, "text");
    records.add_console("uncaught", text);
    const std::string headline = text.substr(0, text.find('\n'));
    const bool late = !work.armed() && work.since_input() < aftermath && !work.is_routine(headline);
    if (work.is_caused(headline) || late) notify(Notice::Kind::page_error, headline);
  }
}

void Tabs::on_request(const Json& params) {
  Request request{.id = text_at(params, "requestId"),
                  .method = text_at(params, "request", "method"),
                  .url = text_at(params, "request", "url"),
                  .type = text_at(params, "type"),
                  .request_headers = member(params, "request", "headers"),
                  .wall_time = number_at(params, "wallTime"),
                  .started = number_at(params, "timestamp")};
  if (!request.url.starts_with("http")) return;
  const bool fetches = request.type == "XHR" || request.type == "Fetch";
  if (Request* earlier = params.contains("redirectResponse") ? records.request(request.id) : nullptr) {
    earlier->status = static_cast<int>(number_at(params, "redirectResponse", "status"));
    earlier->response_headers = member(params, "redirectResponse", "headers");
    earlier->ended = request.started;
    request.caused = earlier->caused;
  } else if (fetches) {
    request.caused =
        work.is_caused(kind_of(request.method + request.url + text_at(params, "request", "postData")));
  } else {
    request.caused = work.armed() && request.type != "Other" && request.type != "Ping";
  }
  if (request.caused && (fetches || request.type == "Script" || request.type == "Stylesheet"))
    work.begin(request.id, request_limit);
  records.add(std::move(request));
}

void Tabs::on_network_event(Tab& tab, const Event& event) {
  const auto& [method, params, channel] = event;
  if (method == "Network.requestWillBeSent") return on_request(params);
  if (method == "Network.webSocketFrameSent") tab.used_socket |= work.armed();
  const bool answered = method == "Network.responseReceived";
  if (!answered && method != "Network.loadingFinished" && method != "Network.loadingFailed") return;
  const std::string id = text_at(params, "requestId");
  Request* request = records.request(id);
  if (!answered) work.end(id);
  if (request == nullptr) return;
  request->ended = number_at(params, "timestamp");
  bool failed = false;
  if (answered) {
    request->status = static_cast<int>(number_at(params, "response", "status"));
    request->response_headers = member(params, "response", "headers");
    request->mime_type = text_at(params, "response", "mimeType");
    work.allow(id, request->mime_type == "text/event-stream" ? 0ms : body_limit);
    failed = request->status >= first_error_status;
  } else if (request->status == 0) {
    request->error = text_at(params, "errorText");
    failed = !request->error.empty() && !flag_at(params, "canceled");
  }
  request->bytes = number_at(params, "encodedDataLength");
  if (failed && request->caused) {
    notify(Notice::Kind::failed_request,
           fmt::format("{} {} {}", request->outcome(), request->method, request->url));
  }
}

void Tabs::on_download_event(const Event& event) {
  const std::string id = text_at(event.params, "guid");
  if (event.method == "Browser.downloadWillBegin") {
    if (!frames_ever.contains(text_at(event.params, "frameId"))) return;
    download_names_[id] = text_at(event.params, "suggestedFilename");
    ++downloads_begun;
    work.begin(id, download_limit);
    return;
  }
  const std::string state = text_at(event.params, "state");
  if (state == "inProgress" || !download_names_.contains(id)) return;
  const std::string name = std::move(download_names_.extract(id).mapped());
  work.end(id);
  for (auto& [number, tab] : open) tab.stirred = true;
  if (state != "completed")
    return notify(Notice::Kind::failed_request, fmt::format("the download of {} broke off", name));
  const auto kept = keep_download(incoming_ / id, downloads_, redactor.without_passwords(name));
  if (kept) records.downloads.push_back(*kept);
  notify(kept ? Notice::Kind::download : Notice::Kind::note, kept ? kept->string() : kept.error().message);
}

}  // namespace offstage::browser
