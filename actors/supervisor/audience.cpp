#include "actors/supervisor/audience.hpp"

#include <algorithm>

#include "actors/support/actor.hpp"

namespace offstage {
namespace {

bool covers(Scope scope, const msg::Subscribe& subscription, ClientId client) {
  return scope == Scope::all || (scope == Scope::own && subscription.client == client);
}

}  // namespace

bool Audience::add(const msg::Subscribe& subscription) {
  return subscriptions_.insert_or_assign(subscription.subscriber.address(), subscription).second;
}

void Audience::publish(const Event& event) const {
  for (const auto& [address, subscription] : subscriptions_) offer(subscription, event);
}

void Audience::offer(const msg::Subscribe& subscription, const Event& event) {
  const bool about_approval = std::holds_alternative<ApprovalRequest>(event.what) ||
                              std::holds_alternative<ApprovalClosed>(event.what);
  if (covers(subscription.events, subscription, event.client) ||
      (about_approval && covers(subscription.approvals, subscription, event.client))) {
    caf::anon_send(subscription.subscriber, msg::Publish{event});
  }
}

bool Audience::can_ask(ClientId client) const {
  return std::ranges::any_of(subscriptions_, [&](const auto& entry) {
    return covers(entry.second.approvals, entry.second, client);
  });
}

}  // namespace offstage
