#pragma once

#include <chrono>
#include <string>
#include <variant>

#include "messages/model/approval.hpp"
#include "messages/model/row.hpp"
#include "messages/model/session.hpp"

namespace offstage {

/// One line of a session's journal.
struct FeedEntry {
  enum class Kind : std::uint8_t { start, observation, proposal, decision, input, verification, error, end };

  SessionId session;
  /// Counts from 1 within the session.
  int number = 0;
  std::chrono::system_clock::time_point time;
  Kind kind = Kind::observation;
  /// Safe to print: text from windows is quoted.
  std::string text;
  /// JSON from which a workflow is made: the goal at the start, and the step at a verification.
  std::string step;
};

struct SessionDismissed {
  SessionId session;
};

/// A request was answered, was withdrawn or ran out of time.
struct ApprovalClosed {
  ApprovalId id;
};

/// The person asked to see a session in the preview.
struct PreviewWanted {
  SessionId session;
};

/// What the supervisor publishes.
struct Event {
  /// The client whose call led to it.
  ClientId client{};
  std::variant<SessionInfo, SessionDismissed, FeedEntry, ApprovalRequest, ApprovalClosed, PreviewWanted,
               RowFinished>
      what;
};

}  // namespace offstage
