#pragma once

#include <stop_token>
#include <string>

#include <caf/error.hpp>

#include "messages/model/outcome.hpp"
#include "messages/model/session.hpp"
#include "messages/protocol/protocol.hpp"
#include "messages/protocol/watching.hpp"
#include "messages/tools/calls.hpp"

namespace offstage::msg {

/// A session is about to send something consequential. It sends nothing unless this succeeds.
struct Foretell {
  using Reply = Replies<>;

  SessionId session;
  std::string action;
};

using WitnessActor = Interface<Foretell>;

/// Runs one tool. A session takes its calls one at a time, in order. A tool that fails still gives a result;
/// the reply is an error only if the session could not take the call.
struct CallTool {
  using Reply = Replies<ToolResult>;

  tool::Call call;
  Caller caller;
  /// Fire it to cancel this call alone. The session fires it too, when it ends.
  std::stop_source cancel;
  ImageFormat image_format = ImageFormat::jpeg;
  /// How long to wait for a target that is not there, or not enabled, yet.
  Duration patience{};
  /// A text that must appear, within `patience`, as a result of the call.
  std::string expect;
  /// If set, it is told of each consequential action beforehand.
  WitnessActor witness;
};

/// Replaces the status line.
struct ShowStatus {
  using Reply = NoReply;

  std::string status;
};

}  // namespace offstage::msg

namespace offstage {

using SessionActor = Interface<msg::CallTool, msg::ShowStatus, msg::Watch, msg::TakeOver, msg::ByHand,
                               msg::ListControls, msg::ShowEvidence>;

/// Why a session exits. As an exit reason it is never normal, so the session's links take its children down.
struct Ending {
  SessionState state = SessionState::done;
  /// Completes "the session ended:".
  std::string why;
  /// Its node went away, so what it did last is not known.
  bool lost = false;
  /// Another node keeps a window of it that would not close.
  bool unsaved_work = false;
};

inline constexpr std::string_view shutdown_reason = "Offstage shut down";

caf::error exit_reason(const Ending& ending);

/// Sends the session an exit that overtakes its mailbox.
void send_exit(const SessionActor& session, const Ending& ending);

/// Any reason that `exit_reason` did not make is a crash.
Ending ending_of(const caf::error& reason);

}  // namespace offstage
