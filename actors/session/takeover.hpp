#pragma once

#include <deque>
#include <variant>

#include "actors/session/crew.hpp"

namespace offstage {

/// Decides who has a session's windows, the agent or the person, and passes on the person's input.
class Takeover {
 public:
  /// With `pauses`, the agent's calls wait for the release. Without, they are refused.
  Takeover(Crew& crew, SettingsSource settings, Caller starter, bool pauses)
      : crew_{crew}, settings_{std::move(settings)}, starter_{std::move(starter)}, pauses_{pauses} {}
  Takeover(const Takeover&) = delete;
  ~Takeover();

  /// Runs one of the agent's calls, as far as the person lets it.
  Job<ToolResult> run(msg::CallTool call);

  void handle(msg::TakeOver change, const Promise<msg::TakeOver>& promise);
  void handle(msg::ByHand inputs, const Promise<msg::ByHand>& promise);

  /// For what is done on the person's behalf, beside any call of the agent's.
  Context context() const;

 private:
  /// Holds up one job until another lets it go on.
  struct Latch {
    std::coroutine_handle<> waiter;

    auto wait() {
      struct Awaiter : std::suspend_always {
        Latch& latch;
        void await_suspend(std::coroutine_handle<> job) { latch.waiter = job; }
      };
      return Awaiter{{}, *this};
    }
    void open() {
      if (waiter) std::exchange(waiter, {}).resume();
    }
  };

  template <Request M>
  using Errand = std::pair<M, Promise<M>>;

  bool& taken() { return crew_.progress().taken_over; }
  void attend();
  Job<> run_errands();
  Job<> take();
  Job<> give_back();
  Job<HandView> pass_on(msg::ByHand by_hand);
  Job<std::optional<Prompt>> send(std::vector<HandInput> inputs);
  Job<std::vector<Window>> follow_tabs(std::string chosen);

  Crew& crew_;
  SettingsSource settings_;
  Caller starter_;
  bool pauses_;
  bool must_look_ = false;
  /// Set while a call of the agent's runs, and cuts it short.
  std::optional<std::stop_source> attempt_;
  std::stop_source ended_;
  std::optional<std::set<WindowId>> known_tabs_;
  Latch agent_idle_;
  Latch released_;
  std::deque<std::variant<Errand<msg::TakeOver>, Errand<msg::ByHand>>> errands_;
  Job<> attending_;
};

}  // namespace offstage
