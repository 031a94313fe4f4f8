#include "apps/cli/output.hpp"

#include <cstdio>

#include <fmt/chrono.h>

#include "messages/text/text.hpp"

namespace offstage::cli {
namespace {

void write(std::FILE* stream, std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

}  // namespace

void print(std::string_view line) { write(stdout, std::string{line} + "\n"); }

void print_json(const Json& json) { write(stdout, json_line(json)); }

void tell(std::string_view line) { write(stderr, std::string{line} + "\n"); }

std::string feed_line(const Json& entry) {
  const std::int64_t time_ms = entry["time_ms"];
  return fmt::format("{:%T}.{:03} {:<12} {}", fmt::localtime(time_ms / 1000), time_ms % 1000,
                     entry.value("kind", ""), entry.value("text", ""));
}

std::string request_text(const Json& request) {
  std::string text =
      fmt::format("Request {} from session {}", request.value("id", ""), request.value("session", ""));
  const auto row = [&text](std::string_view heading, const std::string& value) {
    if (!value.empty() && value != "\"\"") text += fmt::format("\n  {:<12} {}", heading, value);
  };
  const auto quoted = [&request](const char* field) {
    return quote(request.value(field, ""), std::string::npos);
  };
  row("action", request.value("action", ""));
  row("element", request.value("element", ""));
  row("text", quoted("text"));
  row("application", quoted("app"));
  row("window", quoted("title"));
  row("address", quoted("url"));
  row("effect", fmt::format("{}, because {}", request.value("effect", ""), request.value("why", "")));
  return text;
}

}  // namespace offstage::cli
