#pragma once

#include "messages/model/environment.hpp"
#include "messages/wire/json.hpp"
#include "platform/posix/fd.hpp"
#include "platform/posix/record_reader.hpp"

namespace offstage::client {

/// A connection to the daemon. A request is a line `{"id", "op", …}`. The daemon sends replies, `{"id",
/// "result"}` or `{"id", "error"}`, and events, `{"event", "data"}`. Closing the link cancels what it
/// started.
class Link {
 public:
  /// Connects to the daemon that `environment` means, and hands it that environment for new sessions.
  static Result<Link> connect(const Environment& environment);

  /// The same, starting the daemon if it does not run.
  static Result<Link> open(const Environment& environment);

  /// Gives the request's id.
  Result<int> send(Json request);

  /// The next reply or event. Fails with `timeout` at the deadline, and with `unavailable` if the daemon has
  /// gone.
  Result<Json> receive(const Deadline& deadline = {Clock::time_point::max()});

  /// Sends a request and waits for its result, passing over events.
  Result<Json> request(Json request);

  /// Readable when more has arrived than `receive` has already taken in.
  int fd() const { return socket_.get(); }

 private:
  explicit Link(posix::Fd socket) : socket_{std::move(socket)}, lines_{socket_.get()} {}

  posix::Fd socket_;
  posix::RecordReader lines_;
  int last_id_ = 0;
};

/// The result or the error that a reply holds.
Result<Json> result_of(Json reply);

}  // namespace offstage::client
