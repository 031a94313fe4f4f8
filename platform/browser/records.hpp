#pragma once

#include <deque>
#include <string>
#include <vector>

#include "platform/browser/json.hpp"
#include "platform/browser/redactor.hpp"
#include "platform/posix/files.hpp"

namespace offstage::browser {

/// A request without its body, which is never kept.
struct Request {
  std::string id;
  std::string method;
  std::string url;
  std::string type;
  Json request_headers;
  Json response_headers;
  int status = 0;
  std::string mime_type;
  /// Why it failed without an answer.
  std::string error;
  /// In seconds: since 1970, and on the browser's own clock.
  double wall_time = 0;
  double started = 0;
  double ended = 0;
  double bytes = 0;
  /// An action started it.
  bool caused = false;

  std::string outcome() const;
};

/// What a session's tabs did. It is redacted as it is read, since a password may become known only later.
class Records {
 public:
  void add(Request request);
  /// The latest with this id, which a redirect shares; null if it is forgotten.
  Request* request(const std::string& id);
  void add_console(std::string level, std::string text);

  std::vector<std::string> network(const Redactor& redactor) const;
  std::vector<std::string> console(const Redactor& redactor) const;
  /// The requests in the HTTP Archive format, 1.2.
  std::string har(const Redactor& redactor) const;

  std::vector<posix::Path> downloads;

 private:
  std::deque<Request> requests_;
  std::deque<std::pair<std::string, std::string>> console_;
};

/// Moves a finished download into `folder`, under a safe form of its name that no file there has.
Result<posix::Path> keep_download(const posix::Path& file, const posix::Path& folder, std::string name);

}  // namespace offstage::browser
