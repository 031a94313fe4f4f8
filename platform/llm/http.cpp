#include "platform/llm/http.hpp"

#include "messages/text/text.hpp"

namespace offstage::llm {
namespace {

constexpr std::size_t longest_body = std::size_t{16} << 20;
constexpr long connect_seconds = 15;
constexpr Duration longest_poll{1000};

std::size_t collect(char* bytes, std::size_t /*one*/, std::size_t count, void* into) {
  return static_cast<std::string*>(into)->append(bytes, count).size() > longest_body ? 0 : count;
}

std::string first_set(const Environment& environment, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (!environment.get(name).empty()) return environment.get(name);
  }
  return {};
}

bool may_pass(CURLcode code) {
  switch (code) {
    case CURLE_GOT_NOTHING:
    case CURLE_PARTIAL_FILE:
    case CURLE_RECV_ERROR:
    case CURLE_SEND_ERROR:
    case CURLE_OPERATION_TIMEDOUT:
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM: return true;
    default: return false;
  }
}

std::optional<Duration> retry_after(CURL* easy) {
  // OpenAI gives milliseconds in a header of its own. curl reads the standard one, as seconds or as a date.
  if (curl_header* header = nullptr;
      curl_easy_header(easy, "retry-after-ms", 0, CURLH_HEADER, -1, &header) == CURLHE_OK) {
    if (const auto wait = parse_number<unsigned>(header->value)) return Duration{*wait};
  }
  curl_off_t seconds = 0;
  curl_easy_getinfo(easy, CURLINFO_RETRY_AFTER, &seconds);
  if (seconds <= 0) return std::nullopt;
  return std::chrono::seconds{
      std::min<curl_off_t>(seconds, std::chrono::seconds{std::chrono::days{1}}.count())};
}

}  // namespace

Http::Http(const std::string& url, const std::vector<std::string>& headers, const Environment& environment) {
  const auto add_header = [this](const char* line) {
    headers_.reset(curl_slist_append(headers_.release(), line));
  };
  for (const std::string& header : headers) add_header(header.c_str());
  add_header("content-type: application/json");
  // Else curl waits for a go-ahead before it sends a large body.
  add_header("expect:");
  const std::string proxy =
      url.starts_with("https:")
          ? first_set(environment, {"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"})
          : first_set(environment, {"http_proxy", "all_proxy", "ALL_PROXY"});
  const std::string exempt = first_set(environment, {"no_proxy", "NO_PROXY"});
  const std::string direct = exempt == "*" ? exempt : "localhost,127.0.0.1,::1," + exempt;
  CURL* easy = easy_.get();
  curl_easy_setopt(easy, CURLOPT_URL, url.c_str());
  curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(easy, CURLOPT_HTTPHEADER, headers_.get());
  curl_easy_setopt(easy, CURLOPT_USERAGENT, "offstage");
  curl_easy_setopt(easy, CURLOPT_PROXY, proxy.c_str());
  curl_easy_setopt(easy, CURLOPT_NOPROXY, direct.c_str());
  curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, connect_seconds);
  curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, collect);
}

Result<Response> Http::post(const std::string& body, const Deadline& deadline) {
  Response response;
  curl_easy_setopt(easy_.get(), CURLOPT_POSTFIELDS, body.data());
  curl_easy_setopt(easy_.get(), CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body.size()));
  curl_easy_setopt(easy_.get(), CURLOPT_WRITEDATA, &response.body);
  curl_multi_add_handle(multi_.get(), easy_.get());
  const auto code = transfer(deadline);
  // This closes the connection of an unfinished request, which tells the server to stop generating.
  curl_multi_remove_handle(multi_.get(), easy_.get());
  if (!code) return failure(code);
  if (*code != CURLE_OK)
    return fail(may_pass(*code) ? ErrorCode::not_responding : ErrorCode::unavailable, "{}",
                curl_easy_strerror(*code));
  curl_easy_getinfo(easy_.get(), CURLINFO_RESPONSE_CODE, &response.status);
  response.retry_after = retry_after(easy_.get());
  return response;
}

Result<CURLcode> Http::transfer(const Deadline& deadline) {
  const std::stop_callback wake{deadline.stop, [this] { curl_multi_wakeup(multi_.get()); }};
  while (!deadline.passed()) {
    ENSURE(deadline.not_stopped());
    int count = 0;
    if (const CURLMcode code = curl_multi_perform(multi_.get(), &count); code != CURLM_OK)
      return fail(ErrorCode::unavailable, "{}", curl_multi_strerror(code));
    if (const CURLMsg* done = curl_multi_info_read(multi_.get(), &count)) return done->data.result;
    const auto wait = std::chrono::ceil<Duration>(deadline.within(longest_poll).at - Clock::now());
    curl_multi_poll(multi_.get(), nullptr, 0, std::max(0, static_cast<int>(wait.count())), nullptr);
  }
  return fail(ErrorCode::not_responding, "no reply came in time");
}

}  // namespace offstage::llm
