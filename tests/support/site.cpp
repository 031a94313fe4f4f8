#include "tests/support/site.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

#include <httplib.h>

namespace offstage::test {

struct Site::State {
  httplib::Server server;
  int port = 0;
  std::mutex mutex;
  std::condition_variable changed;
  bool closing = false;
  std::map<std::string, std::function<Response(const Request&)>> answers;
  std::vector<Request> seen;
  std::jthread thread;

  void handle(const httplib::Request& in, httplib::Response& out) {
    Request request{
        in.method, in.path, in.body, {in.params.begin(), in.params.end()}, in.get_header_value("Cookie")};
    for (const auto& [name, part] : in.files) {
      request.fields[name] = part.filename.empty() ? part.content : part.filename + ":" + part.content;
    }
    std::unique_lock lock{mutex};
    seen.push_back(request);
    changed.notify_all();
    const auto answer = answers.contains(in.path) ? answers[in.path] : nullptr;
    lock.unlock();
    const Response response = answer ? answer(request) : Response{.body = "Not found", .status = 404};
    lock.lock();
    changed.wait_for(lock, response.delay, [this] { return closing; });
    out.status = response.status;
    for (const auto& [name, value] : response.headers) out.set_header(name, value);
    out.set_content(response.body, response.type);
  }
};

Site::Site() : state_{std::make_unique<State>()} {
  constexpr std::size_t threads = 24;
  auto& server = state_->server;
  const auto handle = [this](const httplib::Request& in, httplib::Response& out) { state_->handle(in, out); };
  server.new_task_queue = [] { return new httplib::ThreadPool{threads}; };
  server.Get(".*", handle)
      .Post(".*", handle)
      .set_tcp_nodelay(true)
      .set_keep_alive_max_count(1)
      .set_keep_alive_timeout(1);
  state_->port = server.bind_to_any_port("127.0.0.1");
  state_->thread = std::jthread{[&server] { server.listen_after_bind(); }};
  while (!server.is_running()) std::this_thread::yield();
  serve("/record", Response{});
}

Site::~Site() {
  {
    const std::scoped_lock lock{state_->mutex};
    state_->closing = true;
  }
  state_->changed.notify_all();
  state_->server.stop();
  state_->thread.join();
}

void Site::serve(const std::string& path, Response response) {
  serve(path, [response = std::move(response)](const Request& /*request*/) { return response; });
}

void Site::serve(const std::string& path, std::function<Response(const Request&)> answer) {
  const std::scoped_lock lock{state_->mutex};
  state_->answers[path] = std::move(answer);
}

std::string Site::page(const std::string& path, const std::string& html) {
  serve(path, Response{"<!doctype html>" + html});
  return url(path);
}

void Site::serve_folder(const std::string& path, const std::string& folder) {
  state_->server.set_mount_point(path, folder);
}

std::string Site::url(const std::string& path, const std::string& host) const {
  return "http://" + host + ":" + std::to_string(state_->port) + path;
}

std::vector<Site::Request> Site::requests(const std::string& path) const {
  const std::scoped_lock lock{state_->mutex};
  std::vector<Request> found = state_->seen;
  std::erase_if(found, [&path](const Request& request) { return request.path != path; });
  return found;
}

std::vector<std::string> Site::records(std::size_t count) const {
  std::vector<std::string> bodies;
  std::unique_lock lock{state_->mutex};
  state_->changed.wait_for(lock, std::chrono::seconds{10}, [&] {
    bodies.clear();
    for (const Request& request : state_->seen) {
      if (request.path == "/record") bodies.push_back(request.body);
    }
    return bodies.size() >= count;
  });
  return bodies;
}

}  // namespace offstage::test
