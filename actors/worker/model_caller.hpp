#pragma once

#include <stop_token>

#include "actors/support/actor.hpp"
#include "messages/agent/chat.hpp"
#include "platform/ports/model.hpp"

namespace offstage {

namespace msg {

struct Think {
  using Reply = Replies<agent::Reply>;
  agent::Turn turn;
  std::stop_token stop;
};

}  // namespace msg

using ModelActor = Interface<msg::Think>;

/// Blocks on the model, so that the worker stays free to hear of Stop and to keep its time.
struct ModelCaller {
  ModelCaller(ModelActor::pointer /*self*/, std::shared_ptr<Chat> conversation)
      : chat{std::move(conversation)} {}

  ReplyTo<msg::Think> handle(msg::Think think) const {
    return chat->send(std::move(think.turn), {Clock::time_point::max(), std::move(think.stop)});
  }

  std::shared_ptr<Chat> chat;
};

}  // namespace offstage
