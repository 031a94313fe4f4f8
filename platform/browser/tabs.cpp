#include "platform/browser/tabs.hpp"

#include "embedded/page_script.hpp"
#include "embedded/timers_script.hpp"
#include "messages/policy/lists.hpp"
#include "messages/text/text.hpp"

namespace offstage::browser {
namespace {

using namespace std::chrono_literals;

constexpr Rect default_viewport{0, 0, 1280, 720};
constexpr auto answer_limit = 8s;
constexpr auto parse_limit = 4s;
/// Once the document is there, a slow image is not worth more.
constexpr auto load_limit = 1s;
constexpr auto frame_limit = 3s;
constexpr auto new_tab_limit = 1s;
constexpr auto blank_tab_limit = 500ms;
constexpr auto new_tab_work = "new tab";
constexpr std::size_t most_notices = 100;

std::vector<Command> setup_commands(bool whole_tab) {
  std::vector<Command> commands{
      {"Page.enable"},
      {"Runtime.enable"},
      {"Network.enable",
       {{"maxTotalBufferSize", 0}, {"maxResourceBufferSize", 0}, {"maxPostDataSize", 4096}}},
      {"Fetch.enable", {{"patterns", Json::array({{{"resourceType", "Document"}}})}}},
      {"Runtime.addBinding", {{"name", "offstageSignal"}, {"executionContextName", world_name}}},
      {"Page.addScriptToEvaluateOnNewDocument",
       {{"source", embedded::page_script}, {"worldName", world_name}}},
      {"Page.addScriptToEvaluateOnNewDocument", {{"source", embedded::timers_script}}},
      {"Page.setInterceptFileChooserDialog", {{"enabled", true}}},
      {"Target.setAutoAttach",
       {{"autoAttach", true},
        {"waitForDebuggerOnStart", true},
        {"flatten", true},
        {"filter", Json::array({{{"type", "iframe"}}})}}}};
  if (whole_tab) {
    commands.push_back({"Emulation.setDeviceMetricsOverride",
                        {{"width", default_viewport.width},
                         {"height", default_viewport.height},
                         {"deviceScaleFactor", 1},
                         {"mobile", false}}});
    commands.push_back({"Emulation.setFocusEmulationEnabled", {{"enabled", true}}});
    commands.push_back({"Input.setInterceptDrags", {{"enabled", true}}});
  }
  commands.push_back({"Runtime.runIfWaitingForDebugger"});
  return commands;
}

}  // namespace

Tabs::Tabs(const Chromium& chromium, Visit visit, posix::Path downloads)
    : connection{chromium.connection()},
      visit_{std::move(visit)},
      blank_window_{.id = {chromium.process().pid()},
                    .surface = SurfaceKind::browser,
                    .app = chromium.app(),
                    .url = "about:blank",
                    .bounds = default_viewport},
      incoming_{chromium.incoming()},
      downloads_{std::move(downloads)},
      next_number_{chromium.window_numbers()} {}

Result<Tab*> Tabs::find(WindowId id) {
  if (browser_crashed || id.pid != blank_window_.id.pid) return tl::unexpected{browser_gone()};
  const auto found = open.find(id.number);
  if (found == open.end())
    return fail(ErrorCode::no_window, "the tab {} is closed. Call list_windows.", to_string(id));
  return &found->second;
}

Window Tabs::window_of(const Tab& tab) const {
  Window window = tab.window;
  window.throwaway = !context.empty();
  window.title = redactor.without_passwords(window.title);
  window.url = redactor.without_passwords(window.url);
  return window;
}

Tab* Tabs::tab_on(const std::string& channel) {
  const auto number = tab_by_channel_.find(channel);
  const auto tab = number == tab_by_channel_.end() ? open.end() : open.find(number->second);
  return tab == open.end() ? nullptr : &tab->second;
}

void Tabs::notify(Notice::Kind kind, std::string text) {
  if (kind == Notice::Kind::download || notices.size() < most_notices)
    notices.push_back({kind, std::move(text)});
}

bool Tabs::owns(const Json& target_info) {
  const std::scoped_lock lock{mutex};
  const std::string opener = text_at(target_info, "openerId");
  if (!opener.empty()) return frames_ever.contains(opener);
  // Offstage's own tabs begin at about:blank.
  return asked_for_tab_ && Clock::now() < asked_for_tab_->second &&
         text_at(target_info, "url") != "about:blank" &&
         (context.empty() || context == text_at(target_info, "browserContextId"));
}

void Tabs::hear(const Event& event) {
  const std::scoped_lock lock{mutex};
  const std::string& method = event.method;
  if (method == "Target.attachedToTarget") {
    on_attached(event);
  } else if (method == "Target.detachedFromTarget") {
    on_detached(text_at(event.params, "sessionId"));
  } else if (method == "Fetch.requestPaused") {
    screen_navigation(event);
  } else if (event.channel.empty()) {
    on_browser_event(event);
  } else if (Tab* tab = tab_on(event.channel)) {
    if (by_hand && (method == "Network.requestWillBeSent" || method == "Runtime.consoleAPICalled" ||
                    method == "Runtime.exceptionThrown")) {
      return;
    }
    if (method == "Page.screencastFrame") {
      tab->cast = {static_cast<int>(number_at(event.params, "sessionId")), text_at(event.params, "data"),
                   tab->cast.unanswered + 1};
    } else if (method.starts_with("Network.")) {
      on_network_event(*tab, event);
    } else if (method.starts_with("Runtime.")) {
      on_script_event(*tab, event);
    } else {
      on_frame_event(*tab, event);
      on_prompt_event(*tab, event);
    }
  }
  changed.notify_all();
}

void Tabs::on_browser_event(const Event& event) {
  if (event.method == Connection::closed) {
    browser_crashed = true;
    if (!abandoned && visit_.show_status) visit_.show_status("reconnecting: the browser crashed");
    open.clear();
  } else if (event.method == "Tracing.tracingComplete") {
    trace_stream = text_at(event.params, "stream");
  } else if (event.method.starts_with("Browser.download")) {
    on_download_event(event);
  }
}

void Tabs::on_attached(const Event& event) {
  const std::string channel = text_at(event.params, "sessionId");
  const std::string target = text_at(event.params, "targetInfo", "targetId");
  const bool whole_tab = event.channel.empty();
  if (whole_tab && abandoned) {
    connection->send({"Target.closeTarget", {{"targetId", target}}});
    return;
  }
  Tab* tab = tab_on(event.channel);
  if (whole_tab) {
    Window window = blank_window_;
    window.id.number = ++*next_number_;
    const std::string opener = text_at(event.params, "targetInfo", "openerId");
    if (asked_for_tab_ && Clock::now() < asked_for_tab_->second) window.owner = asked_for_tab_->first;
    for (auto& [number, other] : open) {
      if (other.frames.contains(opener)) window.owner = other.window.id;
      other.stirred = true;
    }
    asked_for_tab_.reset();
    work.end(new_tab_work);
    // A pop-up with no address never says that it has loaded.
    if (window.owner) work.begin(target, blank_tab_limit);
    tab = &(open[window.id.number] = {.window = window, .target = target, .channel = channel});
  }
  if (tab != nullptr) {
    tab->frames[target].channel = channel;
    if (const std::string parent = text_at(event.params, "targetInfo", "parentFrameId"); !parent.empty()) {
      tab->frames[target].parent = parent;
    }
    tab_by_channel_[channel] = tab->window.id.number;
    frames_ever.insert(target);
  }
  for (Command& command : setup_commands(whole_tab)) {
    command.channel = channel;
    connection->send(command);
  }
}

void Tabs::on_detached(const std::string& channel) {
  Tab* tab = tab_on(channel);
  tab_by_channel_.erase(channel);
  if (tab == nullptr) return;
  for (auto& [id, frame] : tab->frames) {
    if (frame.world.channel == channel) frame.world = {};
  }
  if (tab->channel != channel) return;
  for (const auto& [id, frame] : tab->frames) work.end(id);
  open.erase(tab->window.id.number);
  for (auto& [number, other] : open) other.stirred = true;
}

/// Every request for a document comes here: a tab's, a frame's, and each step of a redirect.
void Tabs::screen_navigation(const Event& event) {
  const std::string url = text_at(event.params, "request", "url");
  Command verdict{
      "Fetch.continueRequest", {{"requestId", text_at(event.params, "requestId")}}, event.channel};
  const auto allowed =
      visit_.settings().and_then([&url](const SharedSettings& now) { return check_address(*now, url); });
  if (!allowed) {
    notify(Notice::Kind::blocked_address, url);
    refusal = allowed.error();
    verdict.method = "Fetch.failRequest";
    verdict.params["errorReason"] = "Aborted";
  }
  connection->send(verdict);
}

void Tabs::on_frame_event(Tab& tab, const Event& event) {
  const auto& [method, params, channel] = event;
  const std::string id =
      params.contains("frame") ? text_at(params, "frame", "id") : text_at(params, "frameId");
  const bool main = id == tab.target;
  const std::string disposition = text_at(params, "disposition");
  if (method == "Page.windowOpen" || disposition == "newTab" || disposition == "newWindow") {
    asked_for_tab_ = {tab.window.id, Clock::now() + new_tab_limit};
    work.begin(new_tab_work, new_tab_limit);
  } else if (method == "Page.frameRequestedNavigation") {
    work.begin(id, new_tab_limit);
  } else if (method == "Page.frameStartedLoading") {
    work.begin(id, main ? answer_limit : frame_limit);
  } else if (method == "Page.frameStartedNavigating") {
    if (main && !text_at(params, "navigationType").ends_with("ameDocument"))
      tab.awaited_url = text_at(params, "url");
  } else if (method == "Page.frameAttached") {
    tab.frames[id].parent = text_at(params, "parentFrameId");
    if (tab.frames[id].channel.empty()) tab.frames[id].channel = channel;
    frames_ever.insert(id);
  } else if (method == "Page.frameDetached" && text_at(params, "reason") != "swap") {
    tab.frames.erase(id);
    work.end(id);
  } else if (method == "Page.frameNavigated" || method == "Page.navigatedWithinDocument") {
    Frame& frame = tab.frames[id];
    frame.url = text_at(params, "frame", "unreachableUrl");
    if (frame.url.empty())
      frame.url =
          text_at(params, "url") + text_at(params, "frame", "url") + text_at(params, "frame", "urlFragment");
    frame.channel = channel;
    tab.stirred = true;
    if (main) tab.window.url = frame.url;
    if (main && params.contains("frame")) {
      tab.awaited_url.clear();
      tab.crashed = false;
      work.begin(id, parse_limit);
    }
  } else if (method == "Page.domContentEventFired" && channel == tab.channel) {
    work.allow(tab.target, load_limit);
  } else if (method == "Page.frameStoppedLoading") {
    if (main) tab.awaited_url.clear();
    tab.stirred = true;
    work.end(id);
  } else if (method == "Inspector.targetCrashed" && channel == tab.channel) {
    tab.crashed = tab.stirred = true;
    tab.dialog.reset();
    for (auto& [frame_id, frame] : tab.frames) frame.world = {};
  }
}

void Tabs::on_prompt_event(Tab& tab, const Event& event) {
  const auto& [method, params, channel] = event;
  if (method == "Page.javascriptDialogOpening") {
    tab.dialog = {++last_serial_,          channel,
                  text_at(params, "type"), text_at(params, "message"),
                  text_at(params, "url"),  text_at(params, "defaultPrompt")};
    tab.stirred = true;
  } else if (method == "Page.javascriptDialogClosed") {
    if (tab.dialog && tab.dialog->type == "beforeunload" && !flag_at(params, "result")) {
      tab.awaited_url.clear();
    } else if (!tab.awaited_url.empty() || (tab.dialog && tab.dialog->type == "beforeunload")) {
      work.begin(tab.target, new_tab_limit);
    }
    tab.dialog.reset();
    tab.stirred = true;
  } else if (method == "Page.fileChooserOpened") {
    tab.chooser = event;
    if (!tab.wants_chooser && !by_hand)
      notify(Notice::Kind::note, "the page asks for a file: use the upload action on that element");
  } else if (method == "Input.dragIntercepted") {
    tab.dragged = member(params, "data");
  }
}

}  // namespace offstage::browser
