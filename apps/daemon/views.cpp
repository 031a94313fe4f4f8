#include "apps/daemon/views.hpp"

#include <spdlog/logger.h>

#include "platform/posix/environment.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::daemon {
namespace {

using namespace std::chrono_literals;

constexpr auto bar_start_limit = 10s;
/// A bar that cannot run on a display is not tried again at every command.
constexpr auto bar_retry = 10s;
constexpr int ready_descriptor = 3;

}  // namespace

Views::Views(posix::Backend backend, SettingsSource settings, std::shared_ptr<store::OwnRegistry> own)
    : backend_{std::move(backend)}, settings_{std::move(settings)}, own_{std::move(own)} {
  if (const auto address = console_address(); !address)
    backend_.log->warn("the console did not start: {}", address.error().message);
  offer_bar(posix::current_environment());
}

SharedSettings Views::settings() const { return settings_().value_or(std::make_shared<const Settings>()); }

Result<std::string> Views::console_address() {
  const std::scoped_lock lock{console_mutex_};
  const int port = settings()->console.port;
  if (console_ && port != 0 && port != console_->port()) {
    ENSURE(console_->listen(port));
  } else if (!console_) {
    auto fresh = std::make_unique<console::Console>(backend_);
    ENSURE(fresh->listen(port));
    console_ = std::move(fresh);
  }
  port_ = own_->reserve_port(console_->port());
  return console_->address();
}

void Views::offer_bar(const Environment& environment) {
  if (environment.get("DISPLAY").empty()) return;
  const auto current = settings_();
  if (current && ((*current)->preview.bar || (*current)->preview.auto_show))
    std::ignore = start_bar(environment);
}

void Views::await_bar() {
  std::unique_lock lock{bar_mutex_};
  const auto ready = bar_ready_;
  const Deadline deadline{bar_started_ + bar_start_limit};
  // The bar is a client too, and its greeting takes this lock.
  lock.unlock();
  if (ready) std::ignore = posix::wait_readable(ready->get(), deadline);
}

Result<> Views::require_bar(const Environment& environment) {
  ENSURE(start_bar(environment));
  await_bar();
  return {};
}

Result<> Views::start_bar(const Environment& environment) {
  const std::scoped_lock lock{bar_mutex_};
  if (bar_ && !bar_->status()) return {};
  const std::string display = environment.get("DISPLAY");
  // A bar that nobody can see must not count as someone to ask.
  if (display.empty() || display == environment.get("OFFSTAGE_HIDDEN_DISPLAY"))
    return fail(ErrorCode::unavailable, "there is no display for the preview");
  const posix::Path program = posix::sibling_program("offstage-bar");
  if (!posix::find_program(program.string(), {}))
    return fail(ErrorCode::unavailable, "offstage-bar is not installed. offstage doctor says how to get it.");
  if (bar_ && display == bar_display_ && Clock::now() < bar_started_ + bar_retry)
    return fail(ErrorCode::unavailable, "offstage-bar {}", to_string(*bar_->status()));

  if (bar_) backend_.log->warn("the bar {}", to_string(*bar_->status()));
  TRY(posix::Pipe ready, posix::make_pipe());
  TRY(posix::Process bar,
      backend_.spawner->spawn({{program, "--ready-on-close", std::to_string(ready_descriptor)},
                               environment.variables,
                               environment.working_folder,
                               {{ready_descriptor, ready.write.get()}}}));
  bar_.emplace(std::move(bar));
  bar_ready_ = std::make_shared<posix::Fd>(std::move(ready.read));
  bar_display_ = display;
  bar_started_ = Clock::now();
  return {};
}

}  // namespace offstage::daemon
