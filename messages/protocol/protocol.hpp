#pragma once

#include <type_traits>

#include <caf/allowed_unsafe_message_type.hpp>
#include <caf/replies_to.hpp>
#include <caf/typed_actor.hpp>

#include "messages/model/error.hpp"

// Each message is a struct that declares its own reply, and an actor's interface is the list of its messages.
// Failures travel as values, in a `Result`, so a CAF error always means that the other actor is gone.

namespace offstage {

/// As a message's `Reply`: it is a request, answered with a `Result<T>`.
template <class T = void>
struct Replies {
  using Value = T;
  static constexpr bool local_only = true;
};

/// As a message's `Reply`: it is sent and not answered.
struct NoReply {
  static constexpr bool local_only = true;
};

/// As a message's `Reply`: it is sent between nodes, and not answered.
struct BetweenNodes {
  static constexpr bool local_only = false;
};

template <class M>
concept Message = requires { M::Reply::local_only; };

template <class M>
concept Request = Message<M> && requires { typename M::Reply::Value; };

template <Request M>
using ReplyTo = Result<typename M::Reply::Value>;

namespace detail {

template <class M>
struct Signature {
  using Type = caf::reacts_to<M>;
};

template <Request M>
struct Signature<M> {
  using Type = typename caf::replies_to<M>::template with<ReplyTo<M>>;
};

}  // namespace detail

/// The handle of a typed actor that takes these messages.
template <Message... Ms>
using Interface = caf::typed_actor<typename detail::Signature<Ms>::Type...>;

}  // namespace offstage

// A local message cannot be serialised, so no permit or port handle can ever cross to another process.
template <offstage::Message M>
struct caf::allowed_unsafe_message_type<M> : std::bool_constant<M::Reply::local_only> {};

template <class T>
struct caf::allowed_unsafe_message_type<offstage::Result<T>> : std::true_type {};
