#pragma once

#include "messages/model/task.hpp"
#include "messages/protocol/protocol.hpp"

namespace offstage {

namespace msg {

/// Runs the task in a session of its own. The actor exits after its reply, and its exit ends the session.
struct RunTask {
  using Reply = Replies<TaskResult>;
};

}  // namespace msg

/// Drives a session like any other client.
using TaskActor = Interface<msg::RunTask>;

}  // namespace offstage
