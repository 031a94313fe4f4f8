#include "apps/client/link.hpp"

#include "messages/text/text.hpp"
#include "messages/wire/encode.hpp"
#include "platform/posix/environment.hpp"
#include "platform/posix/installation.hpp"
#include "platform/posix/places.hpp"
#include "platform/posix/socket.hpp"
#include "platform/posix/spawner.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::client {
namespace {

using namespace std::chrono_literals;

constexpr auto greeting_limit = 20s;

/// Starts a daemon, and waits until it listens or has found that another holds the lock.
Result<> start_daemon(const Environment& environment, const Deadline& deadline) {
  TRY(posix::Pipe news, posix::make_pipe());
  ENSURE(posix::Spawner::spawn_detached({{posix::sibling_program("offstage-daemon"), "--background"},
                                         environment.variables,
                                         {},
                                         {{STDERR_FILENO, news.write.get()}}}));
  news.write = {};
  TRY(const auto complaint, posix::RecordReader{news.read.get()}.next(deadline));
  if (complaint) return fail(ErrorCode::unavailable, "the daemon did not start: {}", escape(*complaint));
  return {};
}

}  // namespace

Result<Link> Link::connect(const Environment& environment) {
  TRY(posix::Fd socket, posix::connect_to(posix::Places::of(environment).socket()));
  Link link{std::move(socket)};
  const Json hello{
      {"op", "hello"}, {"variables", environment.variables}, {"working_folder", environment.working_folder}};
  // A daemon that is dying still has its socket, so only a reply proves that the link works.
  ENSURE(link.send(hello));
  auto reply = link.receive(Deadline::after(greeting_limit));
  if (!reply && reply.error().code == ErrorCode::timeout) {
    return fail(ErrorCode::not_responding,
                "the daemon, process {}, does not answer. Kill it, and the next command starts another.",
                posix::peer_of(link.socket_));
  }
  ENSURE(std::move(reply).and_then(result_of));
  return link;
}

Result<Link> Link::open(const Environment& environment) {
  const Deadline deadline = Deadline::after(20s);
  auto link = connect(environment);
  // Another daemon may hold the lock while it starts or shuts down.
  for (auto pause = 0ms; !link && link.error().code == ErrorCode::unavailable && !deadline.passed();
       pause = 50ms) {
    ENSURE(posix::pause(pause, deadline));
    ENSURE(start_daemon(environment, deadline));
    link = connect(environment);
  }
  return link;
}

Result<int> Link::send(Json request) {
  request.emplace("version", posix::version());
  request["id"] = ++last_id_;
  ENSURE(posix::write_all(socket_, json_line(request)));
  return last_id_;
}

Result<Json> Link::receive(const Deadline& deadline) {
  TRY(const auto line, lines_.next(deadline));
  if (line) return parse_json(*line);
  return fail(
      ErrorCode::unavailable,
      "the daemon has gone. An action that was under way may have taken effect; the session's log shows it");
}

Result<Json> Link::request(Json request) {
  TRY(const int id, send(std::move(request)));
  while (true) {
    TRY(Json message, receive());
    if (message.value("id", id) == id && !message.contains("event")) return result_of(std::move(message));
  }
}

Result<Json> result_of(Json reply) {
  if (reply.contains("error")) return tl::unexpected{decode_error(reply["error"])};
  return std::move(reply["result"]);
}

}  // namespace offstage::client
