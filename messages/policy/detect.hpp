#pragma once

#include <string>
#include <string_view>

namespace offstage {

/// Whether the text holds a payment card's number or an IBAN, with a right check digit.
bool holds_account_number(std::string_view text);

/// Whether it holds one of those, a key or a token.
bool is_sensitive(std::string_view text);

/// The text with the redaction mark in place of each.
std::string redact(std::string text);

}  // namespace offstage
