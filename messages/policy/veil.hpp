#pragma once

#include <set>

#include "messages/model/environment.hpp"
#include "messages/policy/proposal.hpp"
#include "messages/settings/settings.hpp"

namespace offstage {

/// What is kept out of the text that a caller is given. A tree passes through it as it is read, so that no
/// search can match what it hides, and a result as it leaves the session.
class Veil {
 public:
  /// Starts a call. `secrets` has the value of each named secret that could be read. With `filter`, what the
  /// detectors find is hidden too.
  void renew(Variables secrets, bool filter);

  /// Remembers the password or secret that an action is about to enter. False if nothing changed.
  bool note(const Proposal& proposal);

  /// Whether some field has been given a secret or a password.
  bool has_entered() const { return !holders_.empty(); }

  std::string over(std::string text) const;
  void cover(Window& window) const;
  void cover(WindowId window, Element& element) const;

  /// A copy to describe. Cutting a text short first could leave half of what is to be hidden.
  Proposal covered(Proposal proposal) const;

  /// The action with the values of its secrets put in.
  Result<Action> revealed(Action action) const;

 private:
  void hide(const std::string& value);

  bool filter_ = false;
  Variables secrets_;
  /// Each value that must not be seen, the longest first.
  std::vector<std::string> hidden_;
  /// Such a field is hidden whole, or deleting one character would show the rest.
  std::set<std::pair<WindowId, ElementKey>> holders_;
};

/// Whether the settings let a secret be typed in this window, in the document at `url`.
bool is_bound(const SecretSettings& secret, const Window& window, std::string_view url);

/// Fails unless each secret of the action exists and is bound where it would go.
Result<> check_secrets(const Settings& settings, const Proposal& proposal);

}  // namespace offstage
