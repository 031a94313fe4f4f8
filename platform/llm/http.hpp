#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <curl/curl.h>

#include "messages/model/deadline.hpp"
#include "messages/model/environment.hpp"

namespace offstage::llm {

struct Response {
  long status = 0;
  std::string body;
  std::optional<Duration> retry_after;
};

/// Posts JSON to one address, over a connection that is kept. It follows no redirect, which would carry the
/// key elsewhere.
class Http {
 public:
  /// The proxy is that of `environment`.
  Http(const std::string& url, const std::vector<std::string>& headers, const Environment& environment);

  /// Fails with `not_responding` if another attempt may do better, and otherwise with `unavailable` or
  /// `stopped`.
  Result<Response> post(const std::string& body, const Deadline& deadline);

 private:
  Result<CURLcode> transfer(const Deadline& deadline);

  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers_{nullptr, curl_slist_free_all};
  std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> multi_{curl_multi_init(), curl_multi_cleanup};
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> easy_{curl_easy_init(), curl_easy_cleanup};
};

}  // namespace offstage::llm
