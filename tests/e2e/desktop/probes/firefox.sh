#!/bin/sh
# Opens a page in a new Firefox profile that shows nothing else and stays off the network.
set -eu
profile=$(mktemp -d -p "$HOME")
cat >"$profile/user.js" <<'PREFERENCES'
user_pref("browser.aboutwelcome.enabled", false);
user_pref("browser.preonboarding.enabled", false);
user_pref("browser.shell.checkDefaultBrowser", false);
user_pref("browser.startup.homepage_override.mstone", "ignore");
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("security.sandbox.warn_unprivileged_namespaces", false);
user_pref("termsofuse.bypassNotification", true);
PREFERENCES
GNOME_ACCESSIBILITY=1 exec firefox-esr --offline --no-remote --profile "$profile" --width 700 --height 600 "$@"
