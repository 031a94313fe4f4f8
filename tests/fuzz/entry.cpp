#include <cstdint>
#include <map>
#include <random>

#include <fmt/format.h>

#include "messages/text/text.hpp"
#include "tests/fuzz/readers.hpp"

// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace offstage::fuzz {
namespace {

void collect(Json& json, std::vector<Json*>& values) {
  values.push_back(&json);
  if (!json.is_structured()) return;
  for (Json& part : json) collect(part, values);
}

/// Changes one value, so that the line stays JSON and gets past the parser.
void mutate(Json& json, std::minstd_rand& random) {
  static const Json odd = Json::parse(
      R"([null, true, 0, -1, 0.5, 2147483648, -9223372036854775808, 18446744073709551615, 1e308, "", "\u0000", "{{", [], {}, [[]]])");
  std::vector<Json*> values;
  collect(json, values);
  Json& value = *values[random() % values.size()];
  const auto choice = random() % 4;
  if (choice < 2 && value.is_string()) {
    std::string text = value;
    const std::size_t size = text.size();
    text.resize(size + 16);
    text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
    value = text;
  } else if (choice < 2 && value.is_structured() && !value.empty()) {
    value.erase(std::next(value.begin(), static_cast<std::ptrdiff_t>(random() % value.size())));
  } else {
    value = choice == 2 ? Json(*values[random() % values.size()]) : odd[random() % odd.size()];
  }
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  std::minstd_rand random{seed};
  auto lines = split({reinterpret_cast<const char*>(data), size}, '\n');
  std::string_view& line = lines[random() % std::max<std::size_t>(1, lines.size() - 1)];
  auto json = parse_json(line);
  if (!json || random() % 4 == 0) return LLVMFuzzerMutate(data, size, most);
  mutate(*json, random);
  const std::string changed = json_line(*json);
  line = std::string_view{changed}.substr(0, changed.size() - 1);
  return fmt::format("{}", fmt::join(lines, "\n")).copy(reinterpret_cast<char*>(data), most);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto read = std::map<std::string_view, void (*)(std::string_view)>{
      {"mcp", read_mcp},
      {"socket", read_socket},
      {"workflow", read_workflow},
      {"reply", read_reply}}.at(std::getenv("FUZZ_READER"));  // NOLINT(concurrency-mt-unsafe)
  read({reinterpret_cast<const char*>(data), size});
  return 0;
}

}  // namespace offstage::fuzz
// NOLINTEND(readability-identifier-naming)
