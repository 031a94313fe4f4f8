#include "apps/console/bridge.hpp"

#include <set>

#include <sys/socket.h>

#include "apps/client/link.hpp"
#include "messages/text/text.hpp"
#include "platform/posix/environment.hpp"
#include "platform/posix/socket.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::console {
namespace {

using namespace std::chrono_literals;

constexpr auto heartbeat = 1s;
constexpr auto command_limit = 30s;

std::string text_in(const Json& request, const char* field) {
  return request.contains(field) && request[field].is_string() ? request[field].get<std::string>() : "";
}

/// A page has the person's controls. It cannot make an agent's calls.
Result<> check_offered(const Json& request) {
  static const std::set<std::string> offered{
      "status", "log",      "history",   "watch",   "cancel", "controls", "evidence",  "stop",     "dismiss",
      "decide", "takeover", "autopilot", "preview", "hand",   "picture",  "approvals", "downloads"};
  const std::string operation = text_in(request, "op");
  if (offered.contains(operation)) return {};
  return fail(ErrorCode::bad_request, "the console has no operation {}", quote(operation));
}

}  // namespace

std::string_view Stream::read() {
  while (!posix::wait_readable(socket_.get(), Deadline::after(heartbeat)).value_or(true)) {
    if (!mid_line_) return "\n";
  }
  const ssize_t count = ::read(socket_.get(), buffer_.data(), buffer_.size());
  if (count <= 0) return {};
  const std::string_view bytes{buffer_.data(), static_cast<std::size_t>(count)};
  mid_line_ = !bytes.ends_with('\n');
  return bytes;
}

Result<> Stream::write(const Json& request) {
  const std::scoped_lock lock{writing_};
  return posix::write_all(socket_, json_line(request));
}

void Stream::close() const { ::shutdown(socket_.get(), SHUT_RDWR); }

Bridge::Bridge(posix::Backend backend)
    : backend_{std::move(backend)}, environment_{posix::current_environment()} {}

Result<std::shared_ptr<Stream>> Bridge::open_stream(const std::string& name) {
  TRY(posix::Fd socket, posix::connect_to(backend_.places.socket()));
  auto stream = std::make_shared<Stream>(std::move(socket));
  ENSURE(stream->write({{"op", "subscribe"}, {"events", "all"}, {"approvals", "all"}}));
  ENSURE(stream->write({{"id", 1}, {"op", "status"}}));
  const std::scoped_lock lock{mutex_};
  std::erase_if(streams_, [](const auto& entry) { return entry.second.expired(); });
  if (!streams_.emplace(name, stream).second) return fail(ErrorCode::busy, "that stream is open already");
  return stream;
}

void Bridge::close_streams() {
  const std::scoped_lock lock{mutex_};
  for (const auto& [name, stream] : streams_) {
    if (const auto open = stream.lock()) open->close();
  }
}

Result<Json> Bridge::send_on(const std::string& name, const Json& requests) {
  std::unique_lock lock{mutex_};
  const auto stream = streams_.contains(name) ? streams_[name].lock() : nullptr;
  lock.unlock();
  if (!stream) return fail(ErrorCode::unavailable, "the page's stream has closed");
  for (const Json& request : requests) {
    ENSURE(check_offered(request));
    ENSURE(stream->write(request));
  }
  return Json::object();
}

Result<Json> Bridge::ask(const Json& request) {
  const std::string operation = text_in(request, "op");
  if (operation == "do") return start_task(request);
  if (operation == "doctor") return run_command({"doctor", "--json"}).and_then(parse_json);
  if (operation == "set") {
    TRY(const std::string complaint,
        run_command({"config", "set", "--", text_in(request, "key"), text_in(request, "value")}));
    if (!complaint.empty()) return fail(ErrorCode::bad_request, "{}", trim(complaint));
  }
  if (operation == "settings" || operation == "set")
    return run_command({"config", "get", "--json"}).and_then(parse_json);
  if (operation == "screen_context") {
    TRY(client::Link link, client::Link::connect(environment_));
    return link.request(
        {{"op", "call"}, {"tool", operation}, {"session", "screen context"}, {"own_session", true}});
  }
  ENSURE(check_offered(request));
  if (operation == "watch") return fail(ErrorCode::bad_request, "frames come only on a stream");
  TRY(client::Link link, client::Link::connect(environment_));
  return link.request(request);
}

Result<Json> Bridge::start_task(const Json& request) {
  TRY(client::Link link, client::Link::connect(environment_));
  ENSURE(link.request({{"op", "subscribe"}, {"events", "own"}}));
  ENSURE(link.send({{"op", "do"}, {"goal", text_in(request, "goal")}}));
  TRY(Json first, link.receive());
  if (!first.contains("event")) return client::result_of(std::move(first));

  const std::scoped_lock lock{mutex_};
  tasks_.remove_if([](const auto& task) { return task.wait_for(0s) == std::future_status::ready; });
  tasks_.push_back(std::async(std::launch::async, [held = std::move(link)]() mutable {
    client::Link task = std::move(held);
    while (task.receive().value_or(Json{}).contains("event")) {
    }
  }));
  return Json{{"session", first["data"].value("id", "")}};
}

/// The first line that the command prints, on either output.
Result<std::string> Bridge::run_command(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), posix::sibling_program("offstage"));
  TRY(posix::Pipe output, posix::make_pipe());
  const int sink = output.write.get();
  TRY(const posix::Process command,
      backend_.spawner->spawn({std::move(arguments),
                               environment_.variables,
                               environment_.working_folder,
                               {{STDOUT_FILENO, sink}, {STDERR_FILENO, sink}}}));
  output.write = {};
  TRY(const auto line, posix::RecordReader{output.read.get()}.next(Deadline::after(command_limit)));
  return line.value_or("");
}

}  // namespace offstage::console
