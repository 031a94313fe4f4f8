#include "messages/policy/detect.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

#include <re2/re2.h>

#include "messages/policy/secret_text.hpp"

namespace offstage {
namespace {

using Finds = std::vector<std::string_view>;

/// Nothing shorter can hold a find.
constexpr std::size_t shortest_find = 12;
constexpr std::size_t shortest_card = 13;
constexpr std::size_t longest_card = 19;
constexpr std::size_t shortest_iban = 15;
constexpr std::size_t longest_iban = 34;

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
bool is_alphanumeric(char byte) { return std::isalnum(static_cast<unsigned char>(byte)) != 0; }

/// The pattern's first group, wherever it matches.
Finds matches_of(const RE2& pattern, std::string_view text) {
  Finds found;
  re2::StringPiece rest{text.data(), text.size()};
  for (re2::StringPiece group; RE2::FindAndConsume(&rest, pattern, &group);)
    found.emplace_back(group.data(), group.size());
  return found;
}

bool is_card(std::string_view digits) {
  if (digits.size() < shortest_card || digits.size() > longest_card || digits[0] < '2' || digits[0] > '6')
    return false;
  int sum = 0;
  for (std::size_t place = 0; place < digits.size(); ++place) {
    const int term = (digits[digits.size() - 1 - place] - '0') * (place % 2 == 0 ? 1 : 2);
    sum += term / 10 + term % 10;
  }
  return sum % 10 == 0;
}

bool is_iban(std::string_view characters) {
  if (characters.size() < shortest_iban || characters.size() > longest_iban || is_digit(characters[0]) ||
      is_digit(characters[1]) || !is_digit(characters[2]) || !is_digit(characters[3])) {
    return false;
  }
  int remainder = 0;
  for (std::size_t place = 0; place < characters.size(); ++place) {
    const char byte = characters[(place + 4) % characters.size()];
    remainder =
        (is_digit(byte) ? remainder * 10 + (byte - '0') : remainder * 100 + (std::toupper(byte) - 'A' + 10)) %
        97;
  }
  return remainder == 1;
}

/// A number may stand next to others, as before its expiry date, so each stretch of whole groups is tried.
void find_in_groups(std::string_view run, bool (*valid)(std::string_view), Finds& finds) {
  for (std::size_t begin = 0; begin < run.size(); ++begin) {
    if (!is_alphanumeric(run[begin]) || (begin > 0 && is_alphanumeric(run[begin - 1]))) continue;
    std::string characters;
    for (std::size_t end = begin; end < run.size() && characters.size() < longest_iban; ++end) {
      if (!is_alphanumeric(run[end])) continue;
      characters += run[end];
      const bool group_ends = end + 1 == run.size() || !is_alphanumeric(run[end + 1]);
      if (group_ends && valid(characters)) finds.push_back(run.substr(begin, end + 1 - begin));
    }
  }
}

Finds account_numbers(std::string_view text) {
  static const RE2 cards{R"((\d{13,}|\d{4,}(?:[\p{Zs}.-]{1,2}\d{3,}){2,}))"};
  static const RE2 ibans{R"(\b([A-Za-z]{2}\d\d(?:[\p{Zs}-]?[A-Za-z0-9]){11,}))"};
  Finds finds;
  if (text.size() < shortest_find) return finds;
  for (const std::string_view run : matches_of(cards, text)) find_in_groups(run, is_card, finds);
  for (const std::string_view run : matches_of(ibans, text)) find_in_groups(run, is_iban, finds);
  return finds;
}

Finds everything(std::string_view text) {
  static const RE2 issued{
      R"((-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?s:.*?-----END [A-Z ]*-----|[\w\s+/=:,-]*))"
      R"(|\b(?:AKIA|ASIA)[A-Z0-9]{16}|\bAIza[\w-]{30,}|\b(?:gh[pousr]|github_pat|npm|hf|[sr]k_live|[sr]k_test|whsec)_\w{16,})"
      R"(|\b(?:sk|glpat|pypi|xox[a-z])-[\w-]{16,}|\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*))"};
  static const RE2 labelled{
      R"((?i)(?:(?:api[ _-]?key|access[ _-]?key|token|(?:^|[^{])secret|passw(?:or)?d)["']? ?[=:] ?["']?|\bbearer ))"
      R"(([\w+/.~=-]{8,}))"};
  static const RE2 in_address{R"(://[^\s/:@"]+:([^\s/@"]+)@)"};
  static const RE2 random{R"((?:^|[\s"'=:])([A-Za-z0-9+_-][A-Za-z0-9+/_-]{31,}))"};
  Finds finds = account_numbers(text);
  if (text.size() < shortest_find) return finds;
  std::ranges::copy(matches_of(issued, text), std::back_inserter(finds));
  std::ranges::copy(matches_of(in_address, text), std::back_inserter(finds));
  std::ranges::copy_if(matches_of(labelled, text), std::back_inserter(finds),
                       [](std::string_view value) { return std::ranges::any_of(value, is_digit); });
  // A key changes between capitals, small letters and digits far more often than a name or a path does.
  std::ranges::copy_if(matches_of(random, text), std::back_inserter(finds), [](std::string_view word) {
    const auto kind = [](char byte) { return is_digit(byte) ? 0 : (byte >= 'a' ? 1 : 2); };
    std::size_t changes = 0;
    for (std::size_t at = 1; at < word.size(); ++at) changes += kind(word[at]) != kind(word[at - 1]) ? 1 : 0;
    const auto has = [word](char first, char last) {
      return std::ranges::any_of(word, [=](char byte) { return byte >= first && byte <= last; });
    };
    return changes * 5 > word.size() * 2 && has('0', '9') && has('a', 'z') && has('A', 'Z');
  });
  return finds;
}

}  // namespace

bool holds_account_number(std::string_view text) { return !account_numbers(text).empty(); }

bool is_sensitive(std::string_view text) { return !everything(text).empty(); }

std::string redact(std::string text) {
  Finds finds = everything(text);
  if (finds.empty()) return text;
  std::ranges::sort(finds, {}, &std::string_view::data);
  std::string redacted;
  std::size_t copied = 0;
  for (const std::string_view find : finds) {
    const auto begin = static_cast<std::size_t>(find.data() - text.data());
    if (begin >= copied) redacted.append(text, copied, begin - copied).append(redaction_mark);
    copied = std::max(copied, begin + find.size());
  }
  return redacted.append(text, copied);
}

}  // namespace offstage
