#include "messages/policy/secret_text.hpp"

namespace offstage {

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
