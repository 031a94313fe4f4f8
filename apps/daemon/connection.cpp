#include "apps/daemon/connection.hpp"

#include <thread>

#include <sys/socket.h>

#include "apps/daemon/operations.hpp"
#include "apps/daemon/whole_number.hpp"
#include "platform/posix/record_reader.hpp"

namespace offstage::daemon {
namespace {

constexpr std::size_t longest_request = std::size_t{64} << 20;
/// A client that takes nothing for this long is dropped, so that its events do not pile up.
constexpr timeval longest_stall{.tv_sec = 60};

class Connection {
 public:
  Connection(ConnectionActor::pointer self, Engine engine, ClientId client, std::shared_ptr<posix::Fd> socket)
      : socket_{std::move(socket)},
        peer_{self,
              std::move(engine),
              {.client = client},
              [this](int id, Result<Json> result) { answer(id, std::move(result)); }},
        reader_{[fd = socket_->get(), actor = caf::actor_cast<ConnectionActor>(self)] {
          read_lines(fd, actor);
        }} {
    ::setsockopt(socket_->get(), SOL_SOCKET, SO_SNDTIMEO, &longest_stall, sizeof longest_stall);
    self->monitor(peer_.engine.supervisor);
    self->set_down_handler([self](const caf::down_msg& /*engine*/) { self->quit(); });
  }

  ~Connection() {
    for (const auto& [id, cancel] : peer_.cancellers) cancel();
    // This ends the reader's wait.
    ::shutdown(socket_->get(), SHUT_RDWR);
  }

  void handle(const Received& received) {
    if (received.line && !*received.line) return peer_.self->quit();
    const auto request = received.line.and_then([](const auto& line) { return parse_json(*line); });
    if (!request) return write({{"error", encode(request.error())}});
    int id = 0;
    try {
      const auto number = whole_number(request->value("id", Json(0)), "id");
      if (!number) return answer(id, failure(number));
      id = *number;
      if (const auto started = start_operation(peer_, id, *request); !started) answer(id, failure(started));
    } catch (const Json::exception& malformed) {
      answer(id, fail(ErrorCode::bad_request, "the request is malformed: {}", malformed.what()));
    }
  }

  void handle(const msg::Publish& publish) { write(encode(publish.event)); }

  void handle(const Produce& produce) { write_line(produce.line()); }

 private:
  static void read_lines(int fd, const ConnectionActor& connection) {
    posix::RecordReader lines{fd, '\n', longest_request};
    for (bool open = true; open;) {
      auto line = lines.next();
      if (!line && line.error().code != ErrorCode::bad_request) line = std::nullopt;
      open = !line || line->has_value();
      caf::anon_send(connection, Received{std::move(line)});
    }
  }

  void answer(int id, Result<Json> result) {
    Json message{{"id", id}};
    message[result ? "result" : "error"] = result ? std::move(*result) : encode(result.error());
    write(message);
  }

  void write(const Json& message) { write_line(json_line(message)); }

  void write_line(std::string_view line) {
    if (!posix::write_all(*socket_, line)) peer_.self->quit();
  }

  std::shared_ptr<posix::Fd> socket_;
  Peer peer_;
  std::jthread reader_;
};

}  // namespace

void spawn_connection(caf::actor_system& system, Engine engine, ClientId client, posix::Fd socket) {
  spawn_actor<ConnectionActor, Connection>(system, Thread::own, std::move(engine), client,
                                           std::make_shared<posix::Fd>(std::move(socket)));
}

}  // namespace offstage::daemon
