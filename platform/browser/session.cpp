#include "platform/browser/session.hpp"

#include "messages/text/text.hpp"
#include "platform/browser/actions.hpp"
#include "platform/browser/trace.hpp"

namespace offstage::browser {
namespace {

using namespace std::chrono_literals;

constexpr auto settling_limit = 6s;
constexpr auto slow_load = 2s;
constexpr auto first_read_limit = 20s;
/// Left of a deadline for closing a tab that did not load.
constexpr auto spare_time = 300ms;

tl::unexpected<Error> session_over() { return fail(ErrorCode::stopped, "the session has ended"); }

}  // namespace

Result<std::shared_ptr<Chromium>> Pool::get(const Launch& launch, const Deadline& deadline) {
  std::unique_lock lock{mutex_, std::defer_lock};
  while (!lock.try_lock_for(20ms)) {
    ENSURE(deadline.not_stopped());
    if (deadline.passed()) return fail(ErrorCode::not_responding, "the browser is slow to start. Try again.");
  }
  auto& known = running_[{launch.profile, launch.profile.empty() ? launch.executable : ""}];
  if (auto chromium = known.lock(); chromium && chromium->connection()->is_open()) return chromium;
  if (const auto crashed = known.lock()) crashed->free_profile();
  TRY(auto chromium, Chromium::start(backend_, launch, deadline));
  known = chromium;
  return chromium;
}

std::shared_ptr<Tabs> Session::tabs() const {
  const std::scoped_lock lock{mutex_};
  return tabs_;
}

Result<Page> Session::page(WindowId window, const Deadline& deadline) const {
  if (auto current = tabs()) return Page{std::move(current), window, deadline};
  return fail(ErrorCode::no_window, "the session has no tab. Call open_urls.");
}

posix::Path Session::folder() const { return pool_->backend().places.downloads() / visit_.session.text; }

Result<> Session::connect(const Deadline& deadline) {
  const auto earlier = tabs();
  if (earlier && earlier->connection->is_open()) return {};
  TRY(const SharedSettings settings, visit_.settings());
  const auto agent = settings->agents.find(visit_.agent);
  const std::string profile = agent == settings->agents.end() ? "" : agent->second.profile;
  TRY(auto chromium, pool_->get({visit_.environment, settings->browser.executable, profile}, deadline));
  auto fresh = std::make_shared<Tabs>(*chromium, visit_, folder());
  Json downloads{
      {"behavior", "allowAndName"}, {"downloadPath", chromium->incoming()}, {"eventsEnabled", true}};
  if (profile.empty()) {
    TRY(const Json made, fresh->connection->call({"Target.createBrowserContext"}, deadline));
    downloads["browserContextId"] = fresh->context = text_at(made, "browserContextId");
  }
  fresh->connection->send({"Browser.setDownloadBehavior", downloads});
  if (earlier) {
    const std::scoped_lock lock{earlier->mutex};
    fresh->records = std::move(earlier->records);
    fresh->redactor = earlier->redactor;
  }
  chromium->add_listener(fresh);
  std::unique_lock lock{mutex_};
  std::swap(chromium_, chromium);
  tabs_ = std::move(fresh);
  trace_token_.reset();
  if (!ended_) return {};
  lock.unlock();
  end();
  return session_over();
}

Result<std::optional<WindowId>> Session::open(const std::string& url, const Deadline& deadline) {
  ENSURE(connect(deadline));
  std::unique_lock lock{mutex_};
  const auto [chromium, current] = std::pair{chromium_, tabs_};
  lock.unlock();
  if (!chromium) return session_over();
  TRY(const std::string target, chromium->open_tab(current, current->context, deadline));

  lock = std::unique_lock{current->mutex};
  const auto tab =
      std::ranges::find(current->open, target, [](const auto& known) { return known.second.target; });
  if (tab == current->open.end())
    return fail(ErrorCode::unavailable, "the browser did not open a tab. Try again.");
  const WindowId id = tab->second.window.id;
  current->work.arm();
  current->downloads_begun = 0;
  lock.unlock();

  const Page opened{current, id, {deadline.at - spare_time, deadline.stop}};
  // A navigation can overtake the commands that set the tab up, and its events would then be lost.
  const auto loaded =
      opened.call({"Page.getFrameTree"}).and_then([&](const Json& /*frames*/) { return go_to(opened, url); });
  const Deadline promptly = Deadline::after(slow_load);
  if (loaded) ENSURE(settle(opened.within(settling_limit)));
  // A heavy page can keep its first read waiting for longer than the engine allows a read.
  if (loaded == true && promptly.passed()) std::ignore = read_tree(opened.within(first_read_limit), {});
  if (loaded == true) return id;
  current->connection->send({"Target.closeTarget", {{"targetId", target}}});
  lock.lock();
  current->open.erase(id.number);
  if (!loaded) current->notices.clear();
  return loaded.map([](bool /*page*/) { return std::optional<WindowId>{}; });
}

bool Session::keeps_tabs() const {
  const auto current = tabs();
  const auto settings = visit_.settings();
  if (!current || !settings || (*settings)->browser.clean_up) return false;
  const std::scoped_lock lock{current->mutex};
  return !current->open.empty();
}

std::shared_ptr<Chromium> Session::end() {
  const std::scoped_lock lock{mutex_};
  ended_ = true;
  if (const auto current = std::exchange(tabs_, nullptr)) {
    const std::scoped_lock tabs_lock{current->mutex};
    current->abandoned = true;
    Connection& connection = *current->connection;
    if (std::exchange(trace_token_, nullptr)) connection.send({"Tracing.end"});
    if (!current->context.empty()) {
      connection.send({"Target.disposeBrowserContext", {{"browserContextId", current->context}}});
    } else {
      for (const auto& [number, tab] : current->open)
        connection.send({"Target.closeTarget", {{"targetId", tab.target}}});
    }
    current->open.clear();
    current->changed.notify_all();
  }
  return std::move(chromium_);
}

Result<std::string> Session::keep_file(std::string_view name, std::string_view content) const {
  ENSURE(posix::make_private_folder(folder() / "evidence"));
  const posix::Path file = folder() / "evidence" / name;
  ENSURE(posix::replace_file(file, content));
  return quote(file.string(), std::string::npos);
}

Result<std::vector<std::string>> Session::toggle_trace(const Deadline& deadline) {
  std::unique_lock lock{mutex_};
  const auto [chromium, current] = std::pair{chromium_, tabs_};
  auto token = std::exchange(trace_token_, nullptr);
  lock.unlock();
  if (!chromium) return session_over();
  if (token) {
    TRY(const std::string trace, finish_trace(*current, deadline));
    TRY(const std::string file, keep_file(fmt::format("trace-{}.json", ++traces_), trace));
    return std::vector{"the trace is in " + file};
  }
  token = chromium->take_trace_token();
  if (!token) return fail(ErrorCode::busy, "another session is making a trace. Try again later.");
  ENSURE(start_trace(*current, deadline));
  lock.lock();
  trace_token_ = std::move(token);
  return std::vector<std::string>{
      "tracing has begun. Act, then ask for the trace again to end it and get its file."};
}

Result<std::vector<std::string>> Session::evidence(EvidenceKind kind, const Deadline& deadline) {
  if (kind == EvidenceKind::trace) return connect(deadline).and_then([&] { return toggle_trace(deadline); });
  std::vector<std::string> lines;
  const auto current = tabs();
  if (!current) return lines;
  std::unique_lock lock{current->mutex};
  const auto [records, redactor] = std::pair{current->records, current->redactor};
  lock.unlock();
  if (kind == EvidenceKind::console) return records.console(redactor);
  if (kind == EvidenceKind::downloads) {
    for (const posix::Path& file : records.downloads)
      lines.push_back(quote(file.string(), std::string::npos));
    return lines;
  }
  lines = records.network(redactor);
  TRY(const std::string file, keep_file("network.har", records.har(redactor)));
  lines.insert(lines.begin(), "as a HAR file: " + file);
  return lines;
}

}  // namespace offstage::browser
