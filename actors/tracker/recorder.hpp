#pragma once

#include <memory>

#include "messages/workflow/recount.hpp"

namespace offstage {

/// Gathers, as an action passes through the tracker, what it takes to write it as a workflow's step.
class Recorder {
 public:
  void resolving(tool::Perform call) { call_ = std::move(call); }
  void settling(std::shared_ptr<const Tree> before) { before_ = std::move(before); }

  /// `after` is the view of the window that is now the current one, if there is any.
  std::string step(const Proposal& proposal, const std::shared_ptr<const Tree>& after) {
    const Tree nothing;
    const Window& window = proposal.subject.window;
    // A replay finds a modal dialog by itself.
    const bool switched = left_in_ != window.id && !(window.modal && left_in_ && window.owner == left_in_);
    left_in_ = after ? std::optional{after->window.id} : std::nullopt;
    return recount({proposal, call_, before_ ? *before_ : nothing, after ? *after : nothing, switched});
  }

 private:
  tool::Perform call_;
  std::shared_ptr<const Tree> before_;
  /// The window in which the last action left the session.
  std::optional<WindowId> left_in_;
};

}  // namespace offstage
