#include "messages/settings/settings.hpp"

namespace offstage {

std::vector<std::string> default_blocked_apps() {
  // clang-format off
  return {
      // Password managers and one-time codes
      "keepass*", "*1password*", "*bitwarden*", "enpass", "*lastpass*", "nordpass", "proton-pass", "dashlane",
      "keeperpasswordmanager", "keeweb", "buttercup*", "qtpass", "pwsafe", "passwordsafe", "password-gorilla",
      "revelation", "org.gnome.World.Secrets", "*authenticator*", "otpclient", "keysmith",
      // Keyrings
      "seahorse*", "kwallet*", "gnome-keyring*", "kleopatra", "kgpg", "gpa",
      // Authentication prompts
      "gcr-prompter", "pinentry*", "*askpass*", "*polkit*", "*policykit*", "gksu*", "kdesu*", "lxqt-sudo",
      "*screensaver*", "kscreenlocker*"};
  // clang-format on
}

}  // namespace offstage
