#include "messages/text/text.hpp"

#include <rapidcheck.h>

#include "messages/model/keys.hpp"
#include "messages/text/fold.hpp"
#include "tests/support/catch.hpp"

namespace offstage::test {

TEST_CASE("quoting keeps words in any script, and shows what could disguise them") {
  CHECK(quote("É 你好 😀") == "\"É 你好 😀\"");
  CHECK(quote("a\"b\\c\nd\x1b[2J") == R"("a\"b\\c\nd\u{1b}[2J")");
  CHECK(quote("gpj\xE2\x80\xAE.exe") == R"("gpj\u{202e}.exe")");  // NOLINT(misc-misleading-bidirectional)
  CHECK(quote("a\xFFz") == "\"a\uFFFDz\"");
  CHECK(quote("你好吗", 2) == "\"你好\"…");
}

TEST_CASE("any bytes quote to one printable run between two quotes") {
  CHECK(rc::check([](const std::string& bytes) {
    const std::string quoted = quote(bytes, bytes.size());
    RC_ASSERT(std::ranges::none_of(code_points(quoted),
                                   [](char32_t c) { return c < 0x20 || (c >= 0x7F && c < 0xA0); }));
    std::size_t end = 1;
    while (quoted.at(end) != '"') end += quoted[end] == '\\' ? 2 : 1;
    RC_ASSERT(end == quoted.size() - 1);
  }));
}

TEST_CASE("folding ignores case, composition and the kind of ellipsis") {
  CHECK(fold("STRASSE…") == fold("Straße..."));
  CHECK(fold("E\u0301") == fold("é"));
  CHECK(trim("\u00A0 a b\r\n") == "a b");
}

TEST_CASE("keys are read however people spell them") {
  const auto [typed, spelling] =
      GENERATE(table<std::string, std::string>({{"Ctrl+S", "ctrl+s"},
                                                {"shift + Control + tab", "ctrl+shift+Tab"},
                                                {"Return", "Enter"},
                                                {"ctrl++", "ctrl++"},
                                                {"Page_Down", "PageDown"},
                                                {"alt+f4", "alt+F4"},
                                                {"ctrl+É", "ctrl+é"},
                                                {"shift", "shift"}}));
  CHECK(to_string(must(parse_keys(typed))) == spelling);
}

TEST_CASE("words that are not one key are refused") {
  for (const char* typed : {"hello", "ctrl+a+b", "F13"})
    CHECK(parse_keys(typed).error().code == ErrorCode::bad_request);
}

}  // namespace offstage::test
