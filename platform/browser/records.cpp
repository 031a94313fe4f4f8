#include "platform/browser/records.hpp"

#include <cerrno>
#include <cstdio>
#include <ranges>

#include <fcntl.h>
#include <fmt/chrono.h>
#include <re2/re2.h>

#include "messages/text/text.hpp"
#include "platform/posix/fd.hpp"

namespace offstage::browser {
namespace {

constexpr std::size_t most_records = 2000;
constexpr std::size_t longest_message = 4000;
constexpr std::size_t characters_shown = 500;

double milliseconds_of(const Request& request) {
  return std::max(0.0, (request.ended - request.started) * 1000);
}

Json har_headers(const Json& headers, const Redactor& redactor) {
  Json list = Json::array();
  for (const auto& [name, value] : headers.items()) {
    list.push_back(
        {{"name", name},
         {"value", Redactor::is_secret_header(name) ? "•" : redactor.without_secrets(text_at(value))}});
  }
  return list;
}

Json har_entry(const Request& request, const Redactor& redactor) {
  const auto seconds = static_cast<std::time_t>(request.wall_time);
  const auto fraction = static_cast<int>((request.wall_time - static_cast<double>(seconds)) * 1000);
  const auto message = [&redactor](Json own, const Json& headers) {
    own.update({{"httpVersion", ""},
                {"cookies", Json::array()},
                {"headers", har_headers(headers, redactor)},
                {"headersSize", -1},
                {"bodySize", -1}});
    return own;
  };
  return {{"startedDateTime", fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(seconds), fraction)},
          {"time", milliseconds_of(request)},
          {"request", message({{"method", request.method},
                               {"url", redactor.without_secrets(request.url)},
                               {"queryString", Json::array()}},
                              request.request_headers)},
          {"response",
           message({{"status", request.status},
                    {"statusText", request.error},
                    {"redirectURL", ""},
                    {"content",
                     {{"size", static_cast<std::int64_t>(request.bytes)}, {"mimeType", request.mime_type}}}},
                   request.response_headers)},
          {"cache", Json::object()},
          {"timings", {{"send", 0}, {"wait", milliseconds_of(request)}, {"receive", 0}}}};
}

}  // namespace

std::string Request::outcome() const {
  if (!error.empty()) return error;
  return status == 0 ? "pending" : std::to_string(status);
}

void Records::add(Request request) {
  if (requests_.size() == most_records) requests_.pop_front();
  requests_.push_back(std::move(request));
}

Request* Records::request(const std::string& id) {
  const auto found = std::find_if(requests_.rbegin(), requests_.rend(),
                                  [&id](const Request& known) { return known.id == id; });
  return found == requests_.rend() ? nullptr : &*found;
}

void Records::add_console(std::string level, std::string text) {
  if (console_.size() == most_records) console_.pop_front();
  text.resize(std::min(text.size(), longest_message));
  console_.emplace_back(std::move(level), std::move(text));
}

std::vector<std::string> Records::network(const Redactor& redactor) const {
  std::vector<std::string> lines;
  lines.reserve(requests_.size());
  for (const Request& request : requests_) {
    lines.push_back(fmt::format("{} {} {} {} {:.0f} ms", escape(request.method),
                                quote(redactor.without_secrets(request.url), characters_shown),
                                escape(request.outcome()), request.type, milliseconds_of(request)));
  }
  return lines;
}

std::vector<std::string> Records::console(const Redactor& redactor) const {
  std::vector<std::string> lines;
  lines.reserve(console_.size());
  for (const auto& [level, text] : console_) {
    lines.push_back(level + " " + quote(redactor.without_secrets(text), characters_shown));
  }
  return lines;
}

std::string Records::har(const Redactor& redactor) const {
  Json entries = Json::array();
  for (const Request& request : requests_) entries.push_back(har_entry(request, redactor));
  return json_line(
      {{"log",
        {{"version", "1.2"}, {"creator", {{"name", "Offstage"}, {"version", ""}}}, {"entries", entries}}}});
}

Result<posix::Path> keep_download(const posix::Path& file, const posix::Path& folder, std::string name) {
  static const RE2 unsafe{R"([^\pL\pN\pM ._()+,=@-])"};
  static const RE2 parts{R"([ .-]*(.{0,56}).*)"};
  static const RE2 extension_at_end{R"(((?:\.tar)?\.\w{1,10})$)"};
  RE2::GlobalReplace(&name, unsafe, "_");
  std::string extension;
  if (RE2::PartialMatch(name, extension_at_end, &extension)) name.resize(name.size() - extension.size());
  std::string stem;
  if (!RE2::FullMatch(name, parts, &stem) || stem.empty()) stem = "download";
  ENSURE(posix::make_private_folder(folder));
  for (int copy = 1;; ++copy) {
    posix::Path path =
        folder / (copy == 1 ? stem + extension : fmt::format("{} ({}){}", stem, copy, extension));
    if (::renameat2(AT_FDCWD, file.c_str(), AT_FDCWD, path.c_str(), RENAME_NOREPLACE) == 0) return path;
    if (errno != EEXIST) return posix::fail_errno("keep the download " + quote(path.string()));
  }
}

}  // namespace offstage::browser
