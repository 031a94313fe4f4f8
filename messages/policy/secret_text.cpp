#include "messages/policy/secret_text.hpp"

namespace offstage {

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
