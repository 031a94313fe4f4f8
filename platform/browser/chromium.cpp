#include "platform/browser/chromium.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/socket.h>

#include "messages/text/text.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::browser {
namespace {

using namespace std::chrono_literals;

/// Long enough for the profile's last browser to finish quitting.
constexpr auto profile_wait = 4s;
constexpr auto quit_wait = 3s;
constexpr auto cookie_file = "session-cookies.json";

std::vector<std::string> arguments_for(const posix::Path& program, const posix::Path& data, Showing showing) {
  std::vector<std::string> arguments{
      program, "--remote-debugging-pipe", "--user-data-dir=" + data.string(), "--no-first-run",
      "--no-startup-window", "--no-default-browser-check", "--disable-background-networking",
      "--disable-component-update", "--disable-default-apps", "--disable-domain-reliability",
      "--disable-extensions", "--disable-sync", "--disable-quic", "--disable-breakpad", "--no-pings",
      // The same for a visible and a headless browser, so that each can read the other's cookies.
      "--password-store=basic",
      // Sign-in pages refuse a browser that says that it is driven.
      "--disable-blink-features=AutomationControlled",
      ("--disable-features=BackForwardCache,Prerender2,Translate,MediaRouter,OptimizationHints,"
       "AutofillServerCommunication,NetworkTimeServiceQuerying,PaintHolding,DestroyProfileOnBrowserClose,"
       // The first builds a new frame for each navigation. The second holds timers back until an input is
       // drawn.
       "RenderDocument,DeferRendererTasksAfterInput")};
  if (::geteuid() == 0) arguments.emplace_back("--no-sandbox");
  if (showing == Showing::headless) {
    arguments.insert(
        arguments.end(),
        {"--headless", "--mute-audio", "--disable-gpu", "--hide-scrollbars", "--site-per-process",
         "--disable-smooth-scrolling", "--allow-pre-commit-input", "--disable-background-timer-throttling",
         "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",
         "--disable-ipc-flooding-protection",
         // Chromium 156 crashes when a minor collection drops the wrapper of a node that was read.
         "--js-flags=--no-reclaim-unmodified-wrappers",
         ("--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,"
          "availablePointerTypes=4")});
  }
  return arguments;
}

/// A headless browser gets no way to the person's display, bus or secrets.
Variables variables_for(const Launch& launch) {
  if (launch.showing == Showing::visible) return launch.environment.variables;
  Variables kept = launch.environment.variables;
  std::erase_if(kept, [](const auto& variable) {
    const std::string& name = variable.first;
    return name != "PATH" && name != "HOME" && name != "TZ" && name != "TMPDIR" &&
           !name.starts_with("LANG") && !name.starts_with("LC_") && !name.ends_with("_proxy") &&
           !name.ends_with("_PROXY");
  });
  kept["DBUS_SESSION_BUS_ADDRESS"] = "disabled:";
  return kept;
}

/// When its last window closes, Chromium drops the cookies that have no expiry, unless it is set to continue
/// where it left off. The tabs are not to come back.
Result<> keep_session_cookies(const posix::Path& folder) {
  std::error_code ignored;
  std::filesystem::remove_all(folder / "Sessions", ignored);
  Json preferences = parse_from_browser(posix::read_file(folder / "Preferences").value_or(""));
  if (member(preferences, "session", "restore_on_startup") == 1) return {};
  preferences["session"]["restore_on_startup"] = 1;
  ENSURE(posix::make_private_folder(folder));
  return posix::replace_file(folder / "Preferences", json_line(preferences));
}

}  // namespace

Result<std::shared_ptr<Chromium>> Chromium::start(const posix::Backend& backend, const Launch& launch,
                                                  const Deadline& deadline) {
  auto chromium = std::make_shared<Chromium>();
  ENSURE(chromium->prepare_folder(backend, launch, deadline));
  if (!chromium->profile_.empty()) ENSURE(keep_session_cookies(chromium->profile_ / "Default"));
  ENSURE(chromium->run(backend, launch, deadline));
  ENSURE(chromium->restore_cookies(deadline));
  chromium->ready_ = true;
  return chromium;
}

Chromium::~Chromium() {
  if (!connection_) return;
  if (ready_ && !profile_.empty()) {
    // Only a browser that quits in good order writes out the whole profile.
    const auto deadline = Deadline::after(quit_wait);
    std::ignore = save_cookies(deadline);
    if (connection_->send({"Browser.close"})) process_->wait(deadline);
  }
  connection_->close();
}

Result<> Chromium::prepare_folder(const posix::Backend& backend, const Launch& launch,
                                  const Deadline& deadline) {
  const posix::Path scratch = backend.places.state / "browsers";
  ENSURE(posix::make_private_folder(scratch));
  TRY(auto folder, posix::TempFolder::make(std::to_string(::getpid()), scratch));
  scratch_.emplace(std::move(folder));
  // What the browsers of a killed daemon left.
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator{scratch, ignored}) {
    const auto owner = parse_number<int>(split(entry.path().filename().native(), '-').front());
    if (owner && ::kill(*owner, 0) != 0) std::filesystem::remove_all(entry.path(), ignored);
  }
  if (launch.profile.empty()) return {};

  if (launch.profile.starts_with('.') || launch.profile.find('/') != std::string::npos) {
    return fail(ErrorCode::bad_request, "the profile {} must be a plain name, such as \"work\"",
                quote(launch.profile));
  }
  profile_ = backend.places.state / "profiles" / launch.profile;
  ENSURE(posix::make_private_folder(profile_));
  profile_lock_ = posix::Fd{::open(profile_.c_str(), O_RDONLY | O_CLOEXEC)};
  for (const Deadline patience = deadline.within(profile_wait);
       ::flock(profile_lock_.get(), LOCK_EX | LOCK_NB) != 0;) {
    ENSURE(posix::pause(20ms, patience));
    if (patience.passed()) {
      return fail(ErrorCode::busy, "the profile {} is in use by {}", quote(launch.profile),
                  launch.showing == Showing::visible
                      ? "a session. Stop it first; offstage status lists it."
                      : "a person who is signing in. Try again when they are done.");
    }
  }
  return {};
}

Result<> Chromium::run(const posix::Backend& backend, const Launch& launch, const Deadline& deadline) {
  const auto program = posix::find_browser(launch.executable, launch.showing, launch.environment.variables);
  if (!program) return failure(program);
  program_ = program->filename();
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return posix::fail_errno("make a pipe");
  posix::Fd ours{ends[0]};
  posix::Fd theirs{ends[1]};
  const posix::Path log_file = scratch_->path() / "log";
  const posix::Fd log{::open(log_file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)};
  auto arguments =
      arguments_for(*program, profile_.empty() ? scratch_->path() / "data" : profile_, launch.showing);
  // A page's console goes to the log at the lower levels. The headless shell ignores the level unless
  // logging is switched on by name.
  arguments.insert(arguments.end(), {"--enable-logging=stderr", "--log-level=2"});
  TRY(auto process,
      backend.spawner->spawn({.arguments = std::move(arguments),
                              .variables = variables_for(launch),
                              .descriptors = {{2, log.get()}, {3, theirs.get()}, {4, theirs.get()}}}));
  theirs = {};
  process_.emplace(std::move(process));
  connection_ = std::make_shared<Connection>(std::move(ours));
  connection_->start([this](const Event& event) { route(event); });

  const auto answered = connection_->call(launch.showing == Showing::visible
                                              ? Command{"Browser.getVersion"}
                                              : Command{"Target.setAutoAttach",
                                                        {{"autoAttach", true},
                                                         {"waitForDebuggerOnStart", true},
                                                         {"flatten", true},
                                                         {"filter", Json::array({{{"type", "page"}}})}}},
                                          deadline);
  if (answered) return {};
  if (connection_->is_open()) return failure(answered);
  return tl::unexpected{posix::explain_failed_start(*program, posix::read_file(log_file).value_or(""))};
}

Result<> Chromium::save_cookies(const Deadline& deadline) const {
  if (profile_.empty()) return {};
  TRY(const Json all, connection_->call({"Storage.getCookies"}, deadline));
  Json kept = Json::array();
  for (Json cookie : member(all, "cookies")) {
    if (!flag_at(cookie, "session")) continue;
    cookie.erase("expires");
    kept.push_back(std::move(cookie));
  }
  const std::string text = json_line(kept);
  if (posix::read_file(profile_ / cookie_file) == text) return {};
  return posix::replace_file(profile_ / cookie_file, text);
}

Result<> Chromium::restore_cookies(const Deadline& deadline) const {
  if (profile_.empty()) return {};
  // One at a time, as the browser refuses a whole list for one cookie that it does not like.
  for (const Json& cookie : parse_from_browser(posix::read_file(profile_ / cookie_file).value_or(""))) {
    const auto set =
        connection_->call({"Storage.setCookies", {{"cookies", Json::array({cookie})}}}, deadline);
    if (!set && set.error().code != ErrorCode::window_changed) return failure(set);
  }
  return {};
}

void Chromium::free_profile() const { ::flock(profile_lock_.get(), LOCK_UN); }

std::shared_ptr<void> Chromium::take_trace_token() {
  const std::scoped_lock lock{mutex_};
  if (!trace_token_.expired()) return nullptr;
  std::shared_ptr<void> token = std::make_shared<bool>();
  trace_token_ = token;
  return token;
}

void Chromium::add_listener(const std::shared_ptr<Listener>& listener) {
  const std::scoped_lock lock{mutex_};
  std::erase_if(listeners_, [](const auto& known) { return known.expired(); });
  listeners_.push_back(listener);
}

std::vector<std::shared_ptr<Listener>> Chromium::listeners() {
  const std::scoped_lock lock{mutex_};
  std::vector<std::shared_ptr<Listener>> alive;
  for (const auto& known : listeners_) {
    if (auto listener = known.lock()) alive.push_back(std::move(listener));
  }
  return alive;
}

Result<std::string> Chromium::open_tab(const std::shared_ptr<Listener>& listener, const std::string& context,
                                       const Deadline& deadline) {
  Json params{{"url", "about:blank"}, {"newWindow", true}};
  if (!context.empty()) params["browserContextId"] = context;
  TRY(const Json made,
      connection_->call({"Target.createTarget", params}, deadline, [this, listener](const Json& reply) {
        if (const auto waiting = unclaimed_.extract(text_at(reply, "targetId")))
          adopt(listener, waiting.mapped());
      }));
  return text_at(made, "targetId");
}

void Chromium::adopt(const std::shared_ptr<Listener>& listener, const Event& attachment) {
  by_channel_[text_at(attachment.params, "sessionId")] = listener;
  listener->hear(attachment);
}

void Chromium::route(const Event& event) {
  const bool attaches = event.method == "Target.attachedToTarget";
  if (!event.channel.empty()) {
    const auto known = by_channel_.find(event.channel);
    const auto listener = known == by_channel_.end() ? nullptr : known->second.lock();
    if (listener) attaches ? adopt(listener, event) : listener->hear(event);
  } else if (attaches) {
    const auto all = listeners();
    const Json& info = member(event.params, "targetInfo");
    const auto owner =
        std::ranges::find_if(all, [&info](const auto& listener) { return listener->owns(info); });
    if (owner != all.end()) {
      adopt(*owner, event);
    } else {
      unclaimed_[text_at(info, "targetId")] = event;
    }
  } else {
    for (const auto& listener : listeners()) listener->hear(event);
  }
  if (event.method == "Target.detachedFromTarget") {
    by_channel_.erase(text_at(event.params, "sessionId"));
    unclaimed_.erase(text_at(event.params, "targetId"));
  }
}

}  // namespace offstage::browser
