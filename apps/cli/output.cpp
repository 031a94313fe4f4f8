#include "apps/cli/output.hpp"

#include <cstdio>

#include <fmt/chrono.h>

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

}  // namespace offstage::cli
