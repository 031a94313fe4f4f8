#pragma once

#include <csignal>
#include <optional>
#include <utility>

#include <caf/actor_system.hpp>
#include <caf/after.hpp>
#include <caf/send.hpp>
#include <caf/stateful_actor.hpp>
#include <caf/typed_event_based_actor.hpp>

#include "messages/protocol/protocol.hpp"

// An actor here is a class with a `handle` overload for each message of its interface:
//
//   void handle(M)                      for a message with no reply
//   ReplyTo<M> handle(M)                for a request that it answers at once
//   void handle(M, Promise<M>)          for a request that it answers later
//
// Its constructor takes the actor's own pointer first, and its destructor runs when the actor exits.

namespace offstage {

template <Request M>
using Promise = caf::typed_response_promise<ReplyTo<M>>;

/// Answers a request whose reply was put off.
template <class T>
void reply(caf::typed_response_promise<T> promise, std::type_identity_t<T> result) {
  promise.deliver(std::move(result));
}

/// Who made the request. Making its promise takes the sender out of the current message.
template <class T>
caf::actor_addr sender_of(caf::typed_response_promise<T> promise) {
  return caf::actor_cast<caf::actor_addr>(static_cast<caf::response_promise&>(promise).source());
}

namespace detail {

template <class Self, class State, Message M>
auto handler(Self* self, State& state, std::type_identity<M> /*message*/) {
  if constexpr (!Request<M>) {
    return [&state](M& message) { state.handle(std::move(message)); };
  } else if constexpr (requires(M message) { state.handle(std::move(message)); }) {
    return [&state](M& message) -> ReplyTo<M> { return state.handle(std::move(message)); };
  } else {
    return [self, &state](M& message) {
      auto promise = self->template make_response_promise<ReplyTo<M>>();
      state.handle(std::move(message), promise);
      return promise;
    };
  }
}

template <class Self, class State, class... Ms, class... Replies>
auto behavior_of(
    Self* self, State& state,
    caf::detail::type_list<caf::typed_mpi<caf::detail::type_list<Ms>, Replies>...> /*signatures*/) {
  using Behavior = typename Self::behavior_type;
  if constexpr (requires { State::idle_limit; }) {
    return Behavior{handler(self, state, std::type_identity<Ms>{})...,
                    caf::after(State::idle_limit) >> [&state] { state.on_idle(); }};
  } else {
    return Behavior{handler(self, state, std::type_identity<Ms>{})...};
  }
}

/// A write to a display or bus that has died must not end a host program, whose signal handlers are its own.
inline void block_broken_pipes() {
  sigset_t signals;
  ::sigemptyset(&signals);
  ::sigaddset(&signals, SIGPIPE);
  ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

}  // namespace detail

enum class Thread : std::uint8_t {
  /// The scheduler's. Such an actor never blocks.
  shared,
  own,
};

inline Thread thread_for(bool blocking) { return blocking ? Thread::own : Thread::shared; }

/// Spawns a typed actor whose messages go to a `State` made from `args`.
template <class Handle, class State, class... Args>
Handle spawn_actor(caf::actor_system& system, Thread thread, Args... args) {
  using Self = typename Handle::template stateful_pointer<std::optional<State>>;
  // With no argument to pass on, CAF follows a null pointer, at which a hardened standard library aborts.
  auto start = [... held = std::move(args)](Self self, Thread runs_on) mutable ->
      typename Handle::behavior_type {
        if (runs_on == Thread::own) detail::block_broken_pipes();
        State& state = self->state.emplace(self, std::move(held)...);
        return detail::behavior_of(self, state, typename Handle::signatures{});
      };
  return thread == Thread::own ? system.spawn<caf::detached>(std::move(start), thread)
                               : system.spawn(std::move(start), thread);
}

/// What a request that came back as a CAF error means.
inline tl::unexpected<Error> actor_gone() { return fail(ErrorCode::stopped, "the session has ended"); }

/// Sends a request, and passes its result to `then`. Requests have no time-out of their own, because every
/// port call has a deadline and an actor that exits bounces what it has not handled.
template <class Self, class Handle, Request M, class Then>
void request_then(Self* self, const Handle& receiver, M message, const Then& then) {
  self->request(receiver, caf::infinite, std::move(message))
      .then([then = then](ReplyTo<M>& result) mutable { then(std::move(result)); },
            [then = then](const caf::error& /*gone*/) mutable { then(ReplyTo<M>{actor_gone()}); });
}

}  // namespace offstage
