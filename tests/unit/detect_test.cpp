#include "messages/policy/detect.hpp"

#include "tests/support/catch.hpp"

namespace offstage::test {

TEST_CASE("card numbers, IBANs, keys and tokens are redacted, and the text around them is kept") {
  // The keys are put together here so that no scanner takes them for real ones.
  const std::string tail = "a1B2c3D4e5F6g7H8i9J0";
  const std::string secret = GENERATE_COPY(
      as<std::string>{}, "4111111111111111", "4111 1111 1111 1111", "5555-5555-5555-4444",
      "3782 822463 10005", "4111\u00A01111\u00A01111\u00A01111", "DE89 3704 0044 0532 0130 00",
      "GB82WEST12345698765432", "ghp_" + tail, "sk-proj-" + tail, std::string{"AKIA"} + "IOSFODNN7EXAMPLE",
      "eyJ" + tail + "." + tail + "." + tail, tail + tail,
      std::string{"-----BEGIN RSA PRIVATE"} + " KEY-----\nMIIB\n-----END RSA PRIVATE KEY-----");
  CHECK(redact("Use " + secret + " 12/29 today") == "Use ⟦redacted⟧ 12/29 today");
}

TEST_CASE("a labelled token, and a password in an address, are redacted") {
  CHECK(redact("https://a.example/?access_token=abc123def456&x=1") ==
        "https://a.example/?access_token=⟦redacted⟧&x=1");
  CHECK(redact("postgres://ada:hunter2@db/x") == "postgres://ada:⟦redacted⟧@db/x");
}

TEST_CASE("what only looks like one is left alone") {
  const std::string text =
      GENERATE(as<std::string>{}, "4111 1111 1111 1112", "DE89 3704 0044 0532 0130 01", "at 1700000000000 ms",
               "+49 30 1234 5678", "takes {{secret:mail_2024}}", "da39a3ee5e6b4b0d3255bfef95601890afd80709",
               "AbstractSingletonProxyFactoryBean2Test",
               "https://docs.example/d/1a2B3c4D5e6F7g8H9i0J1k2L3m4N5o6P7q8R/edit");
  CHECK(redact(text) == text);
}

}  // namespace offstage::test
