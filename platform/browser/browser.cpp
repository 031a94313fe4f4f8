#include "platform/browser/browser.hpp"

#include <future>

#include "messages/text/text.hpp"
#include "platform/browser/actions.hpp"
#include "platform/browser/by_hand.hpp"
#include "platform/browser/screencast.hpp"
#include "platform/browser/session.hpp"
#include "platform/image/codec.hpp"

namespace offstage::browser {
namespace {

using namespace std::chrono_literals;

/// Requests, timers and animations are followed, so this only has to cover workers and storage.
constexpr Duration usual_patience = 200ms;
constexpr Duration socket_patience = 1s;
/// Left of a deadline, so that a page that never rests is still reported on.
constexpr auto spare_time = 50ms;
constexpr int jpeg_quality = 80;
/// In milliseconds. With less, the answer of a busy page is only watched for longer.
constexpr double round_trip = 5;

/// A frame that hangs must not hold up an answer that can be done without.
constexpr auto vouching_limit = 500ms;

/// What the page script says in each of the tab's documents.
Result<std::vector<Answer>> run_in_frames(const Page& page, std::string_view operation,
                                          const Json& request = {}) {
  TRY(const auto frames, page.with([](Tab& tab) {
    std::vector<std::string> ids;
    for (const auto& [id, frame] : tab.frames) {
      if (frame.world.serial != 0) ids.push_back(id);
    }
    return tab.dialog || !tab.awaited_url.empty() ? std::vector<std::string>{} : ids;
  }));
  std::vector<Answer> answers;
  for (const std::string& frame : frames) {
    TRY(Answer answer, page.run(frame, operation, request));
    answers.push_back(std::move(answer));
  }
  return answers;
}

class TabReader final : public Reader {
 public:
  explicit TabReader(std::shared_ptr<Session> session) : session_{std::move(session)} {}

  Result<Subject> examine(const Intent& intent, const Deadline& deadline) override {
    TRY(const Page page, session_->page(intent.window.value(), deadline));
    return examine_intent(page, intent).map([](Examination found) { return std::move(found.subject); });
  }

  Result<std::vector<Window>> windows(const Deadline& /*deadline*/) override {
    std::vector<Window> windows;
    if (const auto tabs = session_->tabs()) {
      const std::scoped_lock lock{tabs->mutex};
      for (const auto& [number, tab] : tabs->open) windows.push_back(tabs->window_of(tab));
    }
    return windows;
  }

  Result<Tree> read(WindowId window, const Query& query, const Deadline& deadline) override {
    TRY(const Page page, session_->page(window, deadline));
    return read_tree(page, query);
  }

  Result<Activity> await_activity(WindowId window, Duration patience, const Deadline& deadline) override {
    TRY(const Page page, session_->page(window, {deadline.at - spare_time, deadline.stop}));
    TRY(const bool stirred, page.within(patience).await([](Tab& tab) { return tab.stirred; }));
    if (!stirred) return Activity::none;
    ENSURE(settle(page));
    return Activity::seen;
  }

  Duration patience(WindowId window) override {
    const auto used_socket = session_->page(window, {}).and_then([](const Page& page) {
      return page.with([](Tab& tab) { return tab.used_socket; });
    });
    return used_socket == true ? socket_patience : usual_patience;
  }

  Result<std::vector<ElementKey>> answered(WindowId window, const Deadline& deadline) override {
    TRY(const Page page, session_->page(window, deadline.within(vouching_limit)));
    TRY(const auto since, page.with([&page](Tab& /*tab*/) { return page.tabs().work.since_input(); }));
    TRY(const auto answers,
        run_in_frames(page, "answered",
                      {{"within", std::chrono::duration<double, std::milli>{since}.count() + round_trip}}));
    std::vector<ElementKey> keys;
    for (const auto& [listed, serial] : answers) {
      for (const Json& key : listed) keys.push_back(key_in(serial, text_at(key)));
    }
    return keys;
  }

  Result<std::string> stamp(WindowId window, const Deadline& deadline) override {
    TRY(const Page page, session_->page(window, deadline.within(vouching_limit)));
    TRY(const auto answers, run_in_frames(page, "stamp"));
    std::string stamp;
    for (const auto& [version, serial] : answers) stamp += fmt::format("{}:{} ", serial, text_at(version));
    return stamp;
  }

  std::vector<Notice> take_notices() override {
    const auto tabs = session_->tabs();
    if (!tabs) return {};
    const std::scoped_lock lock{tabs->mutex};
    std::vector<Notice> notices = std::exchange(tabs->notices, {});
    for (Notice& notice : notices) {
      if (notice.kind != Notice::Kind::download) notice.text = tabs->redactor.without_secrets(notice.text);
    }
    return notices;
  }

  Result<std::vector<std::string>> evidence(EvidenceKind kind, const Deadline& deadline) override {
    return session_->evidence(kind, deadline);
  }

 private:
  std::shared_ptr<Session> session_;
};

class TabInput final : public Input {
 public:
  explicit TabInput(std::shared_ptr<Session> session) : session_{std::move(session)} {}

  Result<Subject> examine(const Intent& intent, const Deadline& deadline) override {
    TRY(const Page page, session_->page(intent.window.value(), deadline));
    TRY(examined_, examine_intent(page, intent));
    return examined_.subject;
  }

  Result<std::vector<Route>> routes(const Intent& /*intent*/, const Subject& /*subject*/,
                                    const Deadline& /*deadline*/) override {
    return std::vector{Route::devtools};
  }

  Result<> reveal(const Intent& intent, const Deadline& deadline) override {
    TRY(const Page page, session_->page(intent.window.value(), deadline));
    return reveal_element(page, intent.at.element.value());
  }

  Result<Attempt> send(Route /*route*/, const Intent& intent, const Subject& /*subject*/,
                       const Deadline& deadline) override {
    if (intent.action.verb == Verb::open_url) {
      TRY(const auto opened, session_->open(intent.action.text, deadline));
      return Attempt{.opened = opened};
    }
    TRY(const Page page, session_->page(intent.window.value(), deadline));
    ENSURE(perform(page, intent, examined_));
    return Attempt{};
  }

  Result<std::string> run_script(const Intent& intent, const Subject& /*subject*/,
                                 const Deadline& deadline) override {
    TRY(const Page page, session_->page(intent.window.value(), deadline));
    ENSURE(page.with([&page](Tab& tab) {
      page.tabs().work.arm();
      tab.stirred = true;
    }));
    TRY(const Json reply,
        page.call({"Runtime.evaluate",
                   {{"expression", intent.action.text}, {"awaitPromise", true}, {"returnByValue", true}}}));
    const Json& value = member(reply, "result", "value");
    std::string text = text_at(reply, "exceptionDetails", "exception", "description") + text_at(value);
    if (text.empty() && !value.is_null() && !value.is_string()) text = trim(json_line(value));
    TRY(text, page.with([&](Tab& /*tab*/) { return page.tabs().redactor.without_passwords(text); }));
    if (reply.contains("exceptionDetails"))
      return after_input({ErrorCode::bad_request, "the script ran, and threw " + quote(text)});
    return text;
  }

  Result<std::optional<Prompt>> pass_on(WindowId window, std::span<const HandInput> inputs,
                                        const Deadline& deadline) override {
    TRY(const Page page, session_->page(window, deadline));
    return browser::pass_on(page, inputs);
  }

 private:
  std::shared_ptr<Session> session_;
  Examination examined_;
};

class TabCapture final : public Capture {
 public:
  explicit TabCapture(std::shared_ptr<Session> session) : session_{std::move(session)} {}

  Result<Image> grab(WindowId window, ImageFormat wanted, const Deadline& deadline) override {
    TRY(const Page page, session_->page(window, deadline));
    const ImageFormat format = wanted == ImageFormat::jpeg ? wanted : ImageFormat::png;
    TRY(const Json shot,
        page.call({"Page.captureScreenshot",
                   {{"format", name_of(format)}, {"quality", jpeg_quality}, {"optimizeForSpeed", true}}}));
    TRY(const Rect bounds, page.with([](Tab& tab) { return tab.window.bounds; }));
    return Image{format, bounds.width, bounds.height, image::from_base64(text_at(shot, "data"))};
  }

  Result<Image> grab_screen(const Deadline& /*deadline*/) override {
    return fail(ErrorCode::bad_request, "the browser has no screen. Take a screenshot of a tab.");
  }

  Result<std::unique_ptr<Camera>> open_camera(std::optional<WindowId> window, int size,
                                              const Deadline& deadline) const override {
    return open_screencast(*session_, window.value_or(WindowId{}), size, deadline);
  }

 private:
  std::shared_ptr<Session> session_;
};

class BrowserSurface final : public Surface {
 public:
  explicit BrowserSurface(posix::Backend backend) : pool_{std::make_shared<Pool>(std::move(backend))} {}

  ~BrowserSurface() override {
    for (const auto& [id, session] : sessions_) session->end();
  }

  Result<Handles> attach(const Visit& visit, const Deadline& /*deadline*/) override {
    auto& session = sessions_[visit.session];
    if (!session) session = std::make_shared<Session>(pool_, visit);
    return Handles{std::make_shared<TabReader>(session), std::make_shared<TabInput>(session),
                   std::make_shared<TabCapture>(session)};
  }

  Remains release(const SessionId& id, Disposal disposal) override {
    const auto found = sessions_.find(id);
    if (found == sessions_.end()) return Remains::nothing;
    if (disposal == Disposal::keep_unsaved && found->second->keeps_tabs()) return Remains::kept_windows;
    std::erase_if(partings_,
                  [](const auto& parting) { return parting.wait_for(0s) == std::future_status::ready; });
    if (auto chromium = found->second->end()) {
      partings_.push_back(std::async(std::launch::async, [held = std::move(chromium)]() mutable {
        std::ignore = held->save_cookies(Deadline::after(2s));
        held.reset();
      }));
    }
    sessions_.erase(found);
    return Remains::nothing;
  }

 private:
  std::shared_ptr<Pool> pool_;
  std::map<SessionId, std::shared_ptr<Session>> sessions_;
  /// A browser takes a while to quit, and other sessions must not wait for that.
  std::vector<std::future<void>> partings_;
};

}  // namespace

std::unique_ptr<Surface> make_browser_surface(posix::Backend backend) {
  return std::make_unique<BrowserSurface>(std::move(backend));
}

Result<> log_in(const posix::Backend& backend, const Environment& environment, const Settings& settings,
                const std::string& profile, const std::string& url) {
  constexpr auto limit = 30s;
  constexpr auto save_interval = 250ms;
  TRY(const auto chromium,
      Chromium::start(backend, {environment, settings.browser.executable, profile, Showing::visible},
                      Deadline::after(limit)));
  Connection& connection = *chromium->connection();
  ENSURE(
      connection.call({"Target.createTarget", {{"url", url}, {"newWindow", true}}}, Deadline::after(limit)));
  // With no start-up window the browser outlives its last tab, so its cookies can still be asked for.
  const Command list_tabs{"Target.getTargets", {{"filter", Json::array({{{"type", "page"}}})}}};
  while (!chromium->process().wait(Deadline::after(save_interval))) {
    const auto open = connection.call(list_tabs, Deadline::after(limit));
    if (!open) break;
    if (const auto saved = chromium->save_cookies(Deadline::after(limit)); !saved && connection.is_open())
      return saved;
    if (member(*open, "targetInfos").empty()) break;
  }
  return {};
}

}  // namespace offstage::browser
