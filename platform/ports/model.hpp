#pragma once

#include <functional>
#include <memory>

#include "messages/model/deadline.hpp"
#include "messages/model/environment.hpp"
#include "messages/settings/settings.hpp"

namespace offstage {

namespace agent {
struct Briefing;
struct Turn;
struct Reply;
}  // namespace agent

/// One conversation with a model. It keeps the history, and only ever adds to it.
class Chat {
 public:
  virtual ~Chat() = default;

  /// Blocks until the model has replied, trying again after passing failures. The token aborts the request
  /// in flight. After an error the conversation is over.
  virtual Result<agent::Reply> send(agent::Turn turn, const Deadline& deadline) = 0;
};

/// Starts a conversation, without sending anything. The key comes from the environment or a file.
using Model = std::function<Result<std::shared_ptr<Chat>>(const Settings::Model&, const Environment&,
                                                          const agent::Briefing&)>;

}  // namespace offstage
