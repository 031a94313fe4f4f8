#include "messages/policy/secret_text.hpp"

#include "messages/text/text.hpp"
#include "messages/wire/json.hpp"

namespace offstage {
namespace {

/// As it would stand in an address, where `kept` are not escaped.
std::string percent_encoded(std::string_view value, std::string_view kept, std::string_view space) {
  std::string encoded;
  for (const char byte : value) {
    const auto code = static_cast<unsigned char>(byte);
    const bool as_it_is = std::isalnum(code) != 0 || kept.find(byte) != std::string_view::npos;
    if (byte == ' ') {
      encoded += space;
    } else {
      encoded += as_it_is ? std::string{byte} : fmt::format("%{:02X}", code);
    }
  }
  return encoded;
}

std::string without_quotes(const std::string& quoted) { return quoted.substr(1, quoted.size() - 2); }

}  // namespace

std::vector<std::string> spellings_of(const std::string& value) {
  return {value, without_quotes(quote(value, std::string::npos)),
          without_quotes(Json(value).dump(-1, ' ', false, Json::error_handler_t::replace)),
          // As a form sends it, as `encodeURIComponent` writes it, and as most libraries do.
          percent_encoded(value, "*-._", "+"), percent_encoded(value, "!'()*-._~", "%20"),
          percent_encoded(value, "*-._~", "%20")};
}

Result<> check_unmarked(std::string_view field, std::string_view text) {
  if (text.find(redaction_mark) == std::string_view::npos) return {};
  return fail(
      ErrorCode::bad_request,
      "{}: holds {}, which stands for text that you were not shown, and would overwrite it. Change only "
      "the parts that you can read",
      field, redaction_mark);
}

std::vector<SecretUse> find_secrets(std::string_view text) {
  constexpr std::string_view opening = "{{secret:";
  constexpr std::string_view closing = "}}";
  std::vector<SecretUse> uses;
  for (auto start = text.find(opening); start != std::string_view::npos; start = text.find(opening, start)) {
    const auto name = start + opening.size();
    const auto end = text.find(closing, name);
    if (end == std::string_view::npos) break;
    uses.push_back({start, end + closing.size() - start, std::string{text.substr(name, end - name)}});
    start = end;
  }
  return uses;
}

}  // namespace offstage
