#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace offstage::test {

/// A web server on loopback, which records what it is asked.
class Site {
 public:
  struct Request {
    std::string method;
    std::string path;
    std::string body;
    /// The query's and the form's fields; an uploaded file's value is `name:content`.
    std::map<std::string, std::string> fields;
    std::string cookie;
  };

  struct Response {
    std::string body;
    std::string type = "text/html; charset=utf-8";
    int status = 200;
    std::map<std::string, std::string> headers;
    /// Ends early when the site is destroyed.
    std::chrono::milliseconds delay{0};
  };

  Site();
  ~Site();

  /// Answers GET and POST for a path. Any other path is a 404, but for `/record`, which pages report to.
  void serve(const std::string& path, Response response);
  void serve(const std::string& path, std::function<Response(const Request&)> answer);

  /// Serves a page, and gives its address.
  std::string page(const std::string& path, const std::string& html);

  void serve_folder(const std::string& path, const std::string& folder);

  /// `localhost` is the same server at another origin.
  std::string url(const std::string& path = "/", const std::string& host = "127.0.0.1") const;

  std::vector<Request> requests(const std::string& path) const;

  /// The bodies sent to `/record`, once there are `count`, or after ten seconds.
  std::vector<std::string> records(std::size_t count = 0) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace offstage::test
