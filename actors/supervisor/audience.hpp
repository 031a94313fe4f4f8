#pragma once

#include <map>

#include "messages/protocol/supervisor.hpp"

namespace offstage {

/// The supervisor's subscribers.
class Audience {
 public:
  /// False if it replaces an earlier subscription.
  bool add(const msg::Subscribe& subscription);
  void remove(const caf::actor_addr& subscriber) { subscriptions_.erase(subscriber); }

  void publish(const Event& event) const;

  /// Sends the event to one subscriber, if it wants it.
  static void offer(const msg::Subscribe& subscription, const Event& event);

  /// Whether someone can be asked about this client's calls.
  bool can_ask(ClientId client) const;

 private:
  std::map<caf::actor_addr, msg::Subscribe> subscriptions_;
};

}  // namespace offstage
