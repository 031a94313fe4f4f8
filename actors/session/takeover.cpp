#include "actors/session/takeover.hpp"

#include <algorithm>

#include "actors/session/tools.hpp"

namespace offstage {
namespace {

template <class... Tools>
bool is_any(const tool::Call& call) {
  return (std::holds_alternative<Tools>(call) || ...);
}

bool shows_window(const tool::Call& call) {
  return is_any<tool::Read, tool::Screenshot, tool::OpenApp, tool::OpenUrls>(call);
}

/// Whether the call may rest on what the agent saw earlier. A workflow's step, which is the only call that
/// has patience, finds its target anew when it runs.
bool needs_look(const msg::CallTool& call) {
  return !shows_window(call.call) && call.patience == Duration{} &&
         !is_any<tool::ListWindows, tool::ListApps, tool::Wait, tool::Evidence>(call.call);
}

ToolResult refusal(std::string message) {
  return ToolResult::of({ErrorCode::taken_over, std::move(message)});
}

tl::unexpected<Error> not_taken() {
  return fail(ErrorCode::bad_request, "the session has not been taken over");
}

}  // namespace

Takeover::~Takeover() {
  ended_.request_stop();
  for (auto& errand : errands_) std::visit([](const auto& one) { reply(one.second, actor_gone()); }, errand);
}

Job<ToolResult> Takeover::run(msg::CallTool call) {
  const std::stop_token cancelled = call.cancel.get_token();
  while (true) {
    if (taken() && !pauses_)
      co_return refusal(
          "the person has control, and nothing was done. Try again when they have released it.");
    if (taken()) co_await released_.wait();
    if (must_look_ && needs_look(call)) {
      co_return refusal(
          "the person took control and has handed it back, so the window may have changed. Nothing was sent. "
          "Read it again before you act.");
    }
    call.cancel = attempt_.emplace();
    const std::stop_callback pass_cancel{cancelled, [attempt = call.cancel] { attempt.request_stop(); }};
    auto result = co_await run_tool(crew_, call);
    attempt_.reset();
    const bool failed = !result || result->outcome == Outcome::error;
    if (!failed && shows_window(call.call)) must_look_ = false;
    const bool cut_short = taken() && failed;
    agent_idle_.open();
    if (!cut_short) co_return result;
    if (result && result->sent) {
      co_return refusal(
          "the person took control during this call. Input had been sent and may have taken effect. Read the "
          "window again when they have released it.");
    }
  }
}

void Takeover::handle(msg::TakeOver change, const Promise<msg::TakeOver>& promise) {
  errands_.emplace_back(std::pair{change, promise});
  attend();
}

void Takeover::handle(msg::ByHand inputs, const Promise<msg::ByHand>& promise) {
  errands_.emplace_back(std::pair{std::move(inputs), promise});
  attend();
}

Context Takeover::context() const {
  return std::make_shared<const CallContext>(
      CallContext{settings_().value_or(std::make_shared<const Settings>()), starter_, ended_.get_token()});
}

void Takeover::attend() {
  if (attending_.running()) return;
  attending_ = run_errands();
  attending_.start();
}

Job<> Takeover::run_errands() {
  for (; !errands_.empty(); errands_.pop_front()) {
    if (const auto* change = std::get_if<Errand<msg::TakeOver>>(&errands_.front())) {
      auto result = co_await (change->first.taken ? take() : give_back());
      reply(change->second, std::move(result));
    } else {
      const auto& [by_hand, promise] = std::get<Errand<msg::ByHand>>(errands_.front());
      auto result = co_await pass_on(by_hand);
      reply(promise, std::move(result));
    }
  }
  co_return {};
}

Job<> Takeover::take() {
  if (!std::exchange(taken(), true)) {
    if (attempt_) {
      attempt_->request_stop();
      co_await agent_idle_.wait();
    }
    known_tabs_.reset();
    crew_.progress().pointer.reset();
    crew_.record(FeedEntry::Kind::decision, "the person took control; what they do is not recorded");
    crew_.show_status("the agent is paused");
  }
  // The agent is paused, even if its window has gone or will not come forward.
  co_await send({{HandInput::Kind::take}});
  co_return {};
}

Job<> Takeover::give_back() {
  if (!taken()) co_return not_taken();
  co_await send({{HandInput::Kind::give_back}});
  taken() = false;
  must_look_ = true;
  crew_.record(FeedEntry::Kind::decision, "the person handed control back");
  crew_.show_status("waiting for the agent");
  released_.open();
  co_return {};
}

Job<HandView> Takeover::pass_on(msg::ByHand by_hand) {
  if (!taken()) co_return not_taken();
  if (!by_hand.tab.empty()) AWAIT_ENSURE(follow_tabs(by_hand.tab));
  auto prompt = co_await send(std::move(by_hand.inputs));
  AWAIT_TRY(auto tabs, follow_tabs({}));
  if (!prompt && prompt.error().code != ErrorCode::no_window) co_return failure(prompt);
  co_return HandView{std::move(tabs), prompt.value_or(std::nullopt)};
}

Job<std::optional<Prompt>> Takeover::send(std::vector<HandInput> inputs) {
  if (!crew_.progress().window) co_return fail(ErrorCode::no_window, "the session has no window yet");
  msg::Authorise request{.context = context(), .by_person = true};
  request.proposal.subject.window = *crew_.progress().window;
  request.proposal.intent.action.by_hand = std::move(inputs);
  AWAIT_TRY(Permit permit, crew_.ask(crew_.gate, std::move(request)));
  co_return co_await crew_.ask(crew_.router, msg::DeliverHand{context(), std::move(permit)});
}

/// Goes where a person's own browser would: to the chosen tab, to one that has just opened, such as a pop-up
/// for signing in, or away from one that has closed.
Job<std::vector<Window>> Takeover::follow_tabs(std::string chosen) {
  std::optional<Window>& current = crew_.progress().window;
  if (!current || current->surface != SurfaceKind::browser) co_return std::vector<Window>{};
  AWAIT_TRY(auto tabs, crew_.ask(crew_.tracker, msg::ListWindows{context()}));
  std::erase_if(tabs, [](const Window& window) { return window.surface != SurfaceKind::browser; });
  if (tabs.empty()) co_return tabs;

  const bool opened = known_tabs_ && !known_tabs_->contains(tabs.back().id);
  known_tabs_.emplace();
  for (const Window& tab : tabs) known_tabs_->insert(tab.id);
  if (chosen.empty()) chosen = to_string(opened ? tabs.back().id : current->id);
  const auto found = std::ranges::find(tabs, chosen, [](const Window& tab) { return to_string(tab.id); });
  const Window& next = found == tabs.end() ? tabs.back() : *found;
  if (next.id != current->id || next.url != current->url || next.title != current->title) {
    current = next;
    caf::anon_send(crew_.tracker, msg::Use{next});
    crew_.show_status(crew_.progress().status);
  }
  co_return tabs;
}

}  // namespace offstage
