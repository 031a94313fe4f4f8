#pragma once

#include <deque>
#include <string>

namespace offstage::browser {

/// Strikes out what must not leave a session's browser.
class Redactor {
 public:
  /// From now on this is struck from every text, however the page came to repeat it.
  void add_password(const std::string& password);

  std::string without_passwords(std::string text) const;

  /// Also without a password in an address, and without what is labelled as a secret, as in `token=…`.
  std::string without_secrets(std::string text) const;

  static bool is_secret_header(const std::string& name);

 private:
  /// Each as it is, and as an address, a form or JSON spells it.
  std::deque<std::string> spellings_;
};

}  // namespace offstage::browser
