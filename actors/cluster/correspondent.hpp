#pragma once

#include <functional>
#include <map>

#include "actors/support/actor.hpp"
#include "messages/protocol/cluster.hpp"

namespace offstage {

/// Sends one session's parcels through the gateway. It can be copied, and used from any thread.
struct Postbox {
  PostActor gateway;
  std::string node;
  SessionId session;

  template <class T>
  void post(T content, wire::Ticket ticket = 0) const {
    caf::anon_send(
        gateway,
        msg::Dispatch{node, {session, ticket, wire::Content{std::in_place_type<T>, std::move(content)}}});
  }

  /// Posts a `Cancel` if the token fires while what this gives lives.
  std::shared_ptr<void> cancel_on(const std::stop_token& stop, wire::Ticket ticket) const {
    const auto cancel = [box = *this, ticket] { box.post(wire::Cancel{}, ticket); };
    return std::make_shared<std::stop_callback<decltype(cancel)>>(stop, cancel);
  }
};

/// The requests that wait for another node. CAF's own would wait out their time-outs when that node dies.
class Correspondent {
 public:
  Correspondent() = default;
  Correspondent(const Correspondent&) = delete;
  Correspondent& operator=(const Correspondent&) = delete;

  /// Fails the requests that still wait.
  ~Correspondent() {
    wire::Content none;
    for (auto& [ticket, waiting] : waiting_) waiting.then(none);
  }

  wire::Ticket next_ticket() { return ++last_; }

  template <Request M, class Then>
  void request(const Postbox& box, M message, const Then& then, const std::stop_token& stop = {}) {
    const wire::Ticket ticket = next_ticket();
    box.post(std::move(message), ticket);
    const auto unpack = [then](wire::Content& content) {
      auto* result = std::get_if<ReplyTo<M>>(&content);
      then(result ? std::move(*result)
                  : ReplyTo<M>{fail(ErrorCode::stopped, "the other node did not answer")});
    };
    waiting_.emplace(ticket, Waiting{unpack, box.cancel_on(stop, ticket)});
  }

  /// Passes the other node's reply to a request that this actor has been sent.
  template <Request M, class Promise>
  void relay(const Postbox& box, M message, const Promise& promise, const std::stop_token& stop = {}) {
    request(
        box, std::move(message), [promise](ReplyTo<M> result) { reply(promise, std::move(result)); }, stop);
  }

  /// False if the parcel is no reply.
  bool take_reply(wire::Parcel& parcel) {
    if (!std::visit([](const auto& held) { return requires { held.error(); }; }, parcel.content))
      return false;
    if (const auto waiting = waiting_.extract(parcel.ticket)) waiting.mapped().then(parcel.content);
    return true;
  }

 private:
  struct Waiting {
    std::function<void(wire::Content&)> then;
    std::shared_ptr<void> on_cancel;
  };

  std::map<wire::Ticket, Waiting> waiting_;
  wire::Ticket last_ = 0;
};

/// Asks a local actor for the other node, and posts its reply.
template <class Self, class Handle, Request M>
void answer_from(Self* self, const Handle& actor, M message, const Postbox& box, wire::Ticket ticket) {
  request_then(self, actor, std::move(message),
               [&box, ticket](ReplyTo<M> result) { box.post(std::move(result), ticket); });
}

}  // namespace offstage
