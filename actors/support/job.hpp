#pragma once

#include <coroutine>
#include <optional>
#include <utility>

#include "actors/support/actor.hpp"

namespace offstage {

/// A coroutine inside an actor, which lets a chain of requests read from top to bottom. While it awaits a
/// reply the actor handles other messages. Its frame belongs to the actor's state, so an exit ends it
/// wherever it is.
template <class T = void>
class [[nodiscard]] Job {
 public:
  struct promise_type {
    std::optional<Result<T>> result;
    std::coroutine_handle<> awaiter = std::noop_coroutine();

    Job get_return_object() { return Job{Handle::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    auto final_suspend() noexcept {
      struct ResumeAwaiter : std::suspend_always {
        std::coroutine_handle<> await_suspend(Handle done) noexcept { return done.promise().awaiter; }
      };
      return ResumeAwaiter{};
    }
    void return_value(Result<T> value) { result.emplace(std::move(value)); }
    /// CAF turns the exception into the actor's exit.
    void unhandled_exception() { throw; }
  };

  Job() = default;
  Job(Job&& other) noexcept : handle_{std::exchange(other.handle_, {})} {}
  Job& operator=(Job other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Job() {
    if (handle_) handle_.destroy();
  }

  /// Runs a job that nothing awaits, up to its first request.
  void start() { handle_.resume(); }
  bool running() const { return handle_ && !handle_.done(); }

  bool await_ready() const { return false; }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> awaiter) {
    handle_.promise().awaiter = awaiter;
    return handle_;
  }
  Result<T> await_resume() { return std::move(*handle_.promise().result); }

 private:
  using Handle = std::coroutine_handle<promise_type>;

  explicit Job(Handle handle) : handle_{handle} {}

  Handle handle_;
};

/// `co_await ask(self, receiver, message)` gives the request's result.
template <class Self, class Handle, Request M>
auto ask(Self* self, Handle receiver, M message) {
  struct Awaiter : std::suspend_always {
    Self* self;
    Handle receiver;
    M message;
    std::optional<ReplyTo<M>> result;

    void await_suspend(std::coroutine_handle<> job) {
      request_then(self, receiver, std::move(message), [this, job](ReplyTo<M> answer) {
        result.emplace(std::move(answer));
        job.resume();
      });
    }
    ReplyTo<M> await_resume() { return std::move(*result); }
  };
  return Awaiter{{}, self, std::move(receiver), std::move(message)};
}

}  // namespace offstage

/// `ENSURE` and `TRY` for a job, on something to await.
#define AWAIT_ENSURE(...) OFFSTAGE_ENSURE_WITH(co_return, co_await (__VA_ARGS__))
#define AWAIT_TRY(declaration, ...) OFFSTAGE_TRY_WITH(co_return, declaration, co_await (__VA_ARGS__))
/// The same on a plain result.
#define CO_ENSURE(...) OFFSTAGE_ENSURE_WITH(co_return, __VA_ARGS__)
#define CO_TRY(declaration, ...) OFFSTAGE_TRY_WITH(co_return, declaration, __VA_ARGS__)
