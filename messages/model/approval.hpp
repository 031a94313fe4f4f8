#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "messages/model/ids.hpp"
#include "messages/model/image.hpp"

namespace offstage {

/// From the least to the most that can come of an action.
enum class Effect : std::uint8_t { navigation, edit, consequential };

/// How long an approval lasts.
enum class Span : std::uint8_t { once, session, always };

/// What a lasting approval allows: one class of action in one place.
struct Grant {
  /// The effects, then opening a file, going to an address that the agent wrote, and running a workflow.
  enum class Kind : std::uint8_t { navigation, edit, consequential, files, visits, workflow };

  Kind kind = Kind::navigation;
  /// An origin, an application's desktop entry or program, or a workflow's goal and digest.
  std::string place;

  bool operator==(const Grant&) const = default;
};

struct StandingApproval {
  ApprovalId id;
  Grant grant;
  /// Unset: for always.
  std::optional<SessionId> session;
};

/// What the person is asked. Every text is raw, and is escaped where it is shown.
struct ApprovalRequest {
  ApprovalId id;
  SessionId session;
  Effect effect = Effect::consequential;
  /// Why the action has that effect.
  std::string why;
  std::string action;
  std::string app;
  std::string title;
  std::string url;
  /// The element's role and its name, which is already quoted.
  std::string element;
  /// The exact text, keys, address, files or script.
  std::string text;
  /// Who the window says is signed in.
  std::string account;
  /// What the agent says that a script is for.
  std::string intent;
  /// The further edits of a sequence that this request covers. Each is already quoted.
  std::vector<std::string> steps;
  /// A JPEG of the window with the target marked, where there is a window and leave to capture it.
  std::shared_ptr<const Image> picture;
  /// What approving it for the session or for always would allow. Unset: it can only be approved once.
  std::optional<Grant> grant;
};

struct Answer {
  bool approved = false;
  /// For a rejection: what the agent is told.
  std::string reason;
  Span span = Span::once;
};

}  // namespace offstage
