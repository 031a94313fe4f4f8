#pragma once

#include <caf/actor_system_config.hpp>
#include <caf/event_based_actor.hpp>
#include <caf/scheduler/test_coordinator.hpp>

#include "actors/support/actor.hpp"
#include "messages/protocol/supervisor.hpp"
#include "messages/wire/json.hpp"
#include "tests/actors/fake_surface.hpp"
#include "tests/support/catch.hpp"

namespace offstage::test {

/// A request that has been sent, by an actor of its own that lives until the test ends it.
template <class T>
struct Pending {
  std::shared_ptr<std::optional<T>> result = std::make_shared<std::optional<T>>();
  caf::actor sender;

  bool answered() const { return result->has_value(); }
  T get() const {
    if (!answered()) FAIL("the request has no answer");
    return **result;
  }
};

/// The whole engine on CAF's deterministic scheduler, over fake surfaces. Nothing runs unless the test says
/// so.
class Engine {
 public:
  /// `adjust` may replace or add ports.
  explicit Engine(const std::function<void(Ports&)>& adjust = {});
  ~Engine();

  /// Sends a request, and runs nothing.
  template <class Handle, Request M>
  Pending<ReplyTo<M>> post(const Handle& receiver, const M& message) {
    Pending<ReplyTo<M>> pending;
    pending.sender = system.spawn(
        [message, result = pending.result](caf::event_based_actor* self, const Handle& to) -> caf::behavior {
          request_then(self, to, message,
                       [result](ReplyTo<M> answer) { result->emplace(std::move(answer)); });
          return {[](int /*unused*/) {}};
        },
        receiver);
    senders_.push_back(pending.sender);
    return pending;
  }

  /// Sends a request to the supervisor, and runs until nothing is left to do.
  template <Request M>
  Pending<ReplyTo<M>> send(const M& message) {
    auto pending = post(supervisor, message);
    scheduler.run();
    return pending;
  }

  msg::CallIn make_call(std::string_view tool, const Json& arguments,
                        const std::string& session = "cli") const;

  /// A call that must be answered without the test's help. A refusal to open the session is an error result
  /// too.
  ToolResult call(std::string_view tool, const Json& arguments = {}, const std::string& session = "cli");
  ToolResult open_editor(const std::string& session = "cli") {
    return call("open_app", {{"app", "editor"}}, session);
  }

  /// Subscribes someone who can be asked for approvals.
  void watch_approvals();

  void advance(caf::timespan time);

  SessionInfo session(std::string_view name);
  std::vector<ApprovalRequest> approvals() { return must(send(msg::GetApprovals{}).get()); }

  World world;
  /// As they are at each call. The preset starts as `autonomous`.
  Settings settings;
  /// Set, it stands for settings that do not parse.
  std::optional<Error> settings_fault;
  Caller caller{.local = true, .environment = {{{"DISPLAY", ":0"}}, "/home"}};
  /// Every journal's entries, in the order of writing, and which of them were synced.
  std::vector<FeedEntry> journal;
  std::vector<FeedEntry> synced;
  bool disk_full = false;
  /// All that the supervisor has published.
  std::vector<Event> events;

 private:
  void subscribe(Scope approvals);

  caf::actor_system_config config_;

 public:
  caf::actor_system system;
  caf::scheduler::test_coordinator& scheduler;
  SupervisorActor supervisor;

 private:
  SubscriberActor listener_;
  std::vector<caf::actor> senders_;
};

inline Json click(const std::string& name) { return {{"action", "click"}, {"name", name}}; }
inline Json fill(const std::string& name, const std::string& text) {
  return {{"action", "fill"}, {"name", name}, {"text", text}};
}

}  // namespace offstage::test
