#include "actors/worker.hpp"

#include "actors/support/task_driver.hpp"
#include "actors/worker/model_caller.hpp"
#include "actors/worker/timekeeper.hpp"
#include "messages/agent/conduct.hpp"
#include "messages/text/text.hpp"

namespace offstage {
namespace {

class Worker {
 public:
  Worker(WorkerActor::pointer self, SharedPorts ports, SupervisorActor supervisor, SessionSpec spec,
         agent::Assignment assignment)
      : self_{self},
        ports_{std::move(ports)},
        assignment_{std::move(assignment)},
        driver_{self, std::move(supervisor), std::move(spec)} {
    driver_.spec().goal = assignment_.goal;
    driver_.spec().window = assignment_.window;
    self->set_down_handler(
        [this](const caf::down_msg& session) { time_->cut_short(ending_of(session.reason)); });
  }

  ~Worker() {
    if (model_) caf::anon_send_exit(model_, caf::exit_reason::user_shutdown);
  }

  void handle(msg::RunTask /*run*/, const Promise<msg::RunTask>& promise) { driver_.serve(run(), promise); }
  void handle(msg::CheckTime /*check*/) { time_->check_time(); }

  void handle(const msg::Publish& publish) {
    const auto* session = std::get_if<SessionInfo>(&publish.event.what);
    if (session != nullptr && session->id == driver_.session().id) time_->on_state(session->state);
  }

 private:
  Job<TaskResult> run() {
    CO_ENSURE(prepare());
    const auto subscriber = caf::actor_cast<SubscriberActor>(self_);
    // All, because an event carries the client that last used the session, and that may be the person's.
    AWAIT_ENSURE(ask(self_, driver_.supervisor(), msg::Subscribe{subscriber, {}, Scope::all}));
    AWAIT_ENSURE(driver_.open());
    self_->monitor(driver_.session().actor);
    time_->on_state(SessionState::running);

    const Result<> worked = co_await work();
    if (!worked) end_early(worked.error().message.substr(0, worked.error().message.find('\n')));
    co_return co_await conclude();
  }

  Result<> prepare() {
    if (trim(assignment_.goal).empty()) return fail(ErrorCode::bad_request, "goal: is empty");
    TRY(settings_, ports_->settings());
    ENSURE(agent::check_model(*settings_));
    Caller& caller = driver_.spec().caller;
    TRY(auto chat, ports_->model(settings_->model, caller.environment, agent::briefing_for(assignment_)));
    model_ =
        spawn_actor<ModelActor, ModelCaller>(self_->system(), thread_for(ports_->blocking), std::move(chat));
    // An agent that hands a task over reads the answer, so a local model may see no more than that agent.
    if (!settings_->model.local || driver_.spec().parent.empty()) caller.local = settings_->model.local;
    time_.emplace(self_, settings_->limits);
    return {};
  }

  Job<> work() {
    AWAIT_TRY(agent::Turn turn, opening());
    while (!over()) {
      AWAIT_ENSURE(add_views(turn));
      if (over()) break;
      AWAIT_TRY(const agent::Reply said, think(std::move(turn)));
      AWAIT_TRY(turn, follow(said));
      if (const auto stall = conduct_.stall()) end_early(*stall);
    }
    co_return {};
  }

  /// The goal, with the first view.
  Job<agent::Turn> opening() {
    std::string text;
    const auto own = settings_->agents.find(driver_.spec().caller.agent);
    if (own != settings_->agents.end() && own->second.screen_context) {
      AWAIT_TRY(const ToolResult seen, call(tool::ScreenContext{}));
      if (!seen.code) text = fmt::format("On the person's screen: {}\n\n", seen.text);
    }
    AWAIT_TRY(const ToolResult view,
              call(assignment_.window ? tool::Call{tool::Read{}} : tool::ListWindows{}));
    if (view.code && assignment_.window)
      co_return fail(*view.code, "its window cannot be used: {}", view.text);
    if (assignment_.window) text += "Work in this window:\n";
    if (assignment_.window || (view.windows && !view.windows->empty())) {
      text += view.text + "\n\n";
    } else {
      text += "No window is open to you yet.\n";
    }
    // Small models otherwise write out a plan, which would pass for their answer.
    if (!assignment_.window)
      text +=
          "Write no plan and no commentary: reply with one tool call at a time, until every part of the goal "
          "is done.\n";
    co_return agent::Turn{.text = fmt::format("{}Goal: {}", text, assignment_.goal)};
  }

  /// Adds what the person left behind after a take-over, and the screenshot for grounding.
  Job<> add_views(agent::Turn& turn) {
    while (time_->was_taken_over()) {
      co_await time_->hand_back();
      AWAIT_TRY(const ToolResult view, call(tool::Read{}));
      turn.text += "\nThe person took over and has handed back. The window now:\n" + view.text;
      conduct_.note_hand_back();
    }
    if (!assignment_.grounding || (!turn.answers.empty() && turn.answers.back().image)) co_return {};
    AWAIT_TRY(ToolResult shot, call(tool::Screenshot{.marks = true}));
    if (shot.code == ErrorCode::no_window || shot.code == ErrorCode::taken_over) co_return {};
    // Without this the person would be asked again at every step.
    if (shot.code) assignment_.grounding = false;
    turn.text += "\nScreenshot: " + shot.text;
    turn.image = std::move(shot.image);
    co_return {};
  }

  Job<agent::Reply> think(agent::Turn turn) {
    self_->send(driver_.session().actor, msg::ShowStatus{"thinking"});
    time_->set_thinking(true);
    auto said = co_await ask(self_, model_, msg::Think{std::move(turn), time_->cancel().get_token()});
    time_->set_thinking(false);
    if (said) {
      ++cost_.model_calls;
      cost_.tokens.input += said->tokens.input;
      cost_.tokens.cached += said->tokens.cached;
      cost_.tokens.output += said->tokens.output;
    }
    co_return said;
  }

  /// Does what a reply asks for, and gives what to tell the model next.
  Job<agent::Turn> follow(const agent::Reply& said) {
    if (said.end == agent::Reply::End::refused)
      co_return fail(ErrorCode::blocked, "the model refused to go on");
    agent::Turn turn{.text = agent::fault_of(said).value_or("")};
    std::string fault = turn.text;
    if (fault.empty() && !trim(said.text).empty()) words_ = trim(said.text);
    if (fault.empty() && said.uses.empty()) {
      turn.text = conduct_.challenge().value_or("");
      if (turn.text.empty()) ending_ = {SessionState::done, "the model gave its answer"};
    }
    for (const agent::ToolUse& use : said.uses) {
      agent::ToolAnswer answer{use.id, "Not run, because of what went before it.", true};
      const auto move = agent::interpret(use, assignment_);
      if (!move) {
        fault = answer.text = ToolResult::of(move.error()).text;
      } else if (fault.empty() && !over() && (turn.answers.empty() || !turn.answers.back().failed)) {
        AWAIT_TRY(answer, step(use, *move));
      }
      turn.answers.push_back(std::move(answer));
    }
    conduct_.note_reply(std::move(fault));
    co_return turn;
  }

  Job<agent::ToolAnswer> step(const agent::ToolUse& use, const agent::Move& move) {
    if (const auto* quit = std::get_if<agent::GiveUp>(&move)) {
      words_ = quit->reason;
      end_early(quit->needs_person ? "it needs the person" : "the model gave up");
      co_return agent::ToolAnswer{};
    }
    if (time_->was_taken_over()) co_return agent::ToolAnswer{use.id, "Not run: the person took over.", true};
    if (result_.steps == settings_->limits.steps)
      co_return fail(ErrorCode::timeout, "it reached its limit of {} steps", result_.steps);
    const auto& wanted = std::get<tool::Call>(move);
    AWAIT_TRY(ToolResult result, call(wanted));
    ++result_.steps;
    result.text += conduct_.note_step(use, wanted, result);
    if (const auto stall = conduct_.stall()) end_early(*stall);
    co_return agent::ToolAnswer{use.id, std::move(result.text), result.code.has_value(),
                                std::move(result.image)};
  }

  Job<ToolResult> call(tool::Call wanted) {
    // The session fires the token of a call that is under way when it ends, which also ends the task.
    return driver_.call({.call = std::move(wanted), .cancel = time_->cancel()});
  }

  bool over() const { return ending_ || time_->cancel().stop_requested(); }

  void end_early(std::string why) {
    if (!ending_) ending_ = {SessionState::needs_attention, std::move(why)};
  }

  Job<TaskResult> conclude() {
    // A call that was cut short fails too, and its error is not the cause.
    const Ending ending =
        time_->cut().value_or(ending_.value_or(Ending{SessionState::stopped, "it was stopped"}));
    AWAIT_TRY(const SessionInfo ended, driver_.finish(ending, result_));
    const Ending& cause = time_->cut() ? *time_->cut() : ending;
    std::string answer = words_;
    if (cause.state == SessionState::stopped) {
      answer = ToolResult::of(ended_early(cause.why, ended.progress)).text;
    } else if (cause.state != SessionState::done) {
      answer = fmt::format("[Not finished: {}]\n{}{}{}", cause.why, words_, words_.empty() ? "" : "\n",
                           ended.progress.summary());
    }
    result_.answer.insert(0, answer);
    time_->report(cost_);
    result_.cost = cost_;
    co_return result_;
  }

  WorkerActor::pointer self_;
  SharedPorts ports_;
  agent::Assignment assignment_;
  SharedSettings settings_;
  ModelActor model_;
  std::optional<Timekeeper> time_;
  agent::Conduct conduct_;
  /// The last thing that the model said.
  std::string words_;
  std::optional<Ending> ending_;
  TaskResult result_;
  TaskCost cost_;
  TaskDriver<WorkerActor> driver_;
};

}  // namespace

TaskActor spawn_worker(caf::actor_system& system, SharedPorts ports, SupervisorActor supervisor,
                       SessionSpec spec, agent::Assignment assignment) {
  return caf::actor_cast<TaskActor>(spawn_actor<WorkerActor, Worker>(system, Thread::shared, std::move(ports),
                                                                     std::move(supervisor), std::move(spec),
                                                                     std::move(assignment)));
}

}  // namespace offstage
