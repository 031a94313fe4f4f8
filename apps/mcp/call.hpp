#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "apps/mcp/protocol.hpp"
#include "messages/model/deadline.hpp"

namespace offstage::mcp {

/// Takes all that belongs to one request back to the client.
class Channel {
 public:
  virtual ~Channel() = default;
  virtual void send(const Json& message) = 0;
  /// The request was cancelled, and gets no response.
  virtual void close() {}
};

/// One `tools/call` request.
struct Request {
  Json id;
  std::shared_ptr<Channel> channel;
  Generation generation = Generation::handshake;
  std::string tool;
  Json arguments;
  Json progress_token;
  bool can_elicit = false;
};

/// A tool call that the daemon is working on, as the client sees it.
///
/// A stateless client is asked for an approval with a result, `input_required`. The call is then parked: it
/// stays under way in the daemon, and the request that brings the answer takes it up again.
class Call {
 public:
  Call(Request request, int number);

  const Request& request() const { return request_; }
  /// The id of the daemon's request.
  int number() const { return number_; }
  bool parked() const { return !state_.empty(); }
  bool awaits_client() const { return parked() || !approvals_.empty(); }
  bool in_daemon() const { return !result_ && !over_; }
  /// Nothing more will be sent.
  bool over() const { return over_; }
  /// Whether the person can be asked through this call.
  bool takes_approvals() const;
  /// Whether the session's status is of use.
  bool takes_status() const;

  void on_status(const std::string& status);
  void on_approval(const Json& approval);
  void on_approval_closed(const Json& id);
  void on_result(Json result);
  void abandon();

  /// The approval that a client's response with this id answers, if it is this call's.
  std::optional<std::string> take_response(const Json& id);

  /// Whether `retry` is this call again, with the state that it was given. That holds only once.
  bool is_resumed_by(const Request& retry, const Json& state) const;

  /// Goes on under a new request. Gives the approval that it answers, unless someone else was first.
  std::optional<std::string> resume(Request retry);

  /// When `on_time` is next due. That reports progress, and gives false if a parked call was never taken up.
  Clock::time_point due() const { return due_; }
  bool on_time();

 private:
  void report_progress();
  void expect_progress();
  void move_on();

  Request request_;
  int number_;
  bool over_ = false;
  std::optional<Json> result_;
  std::string status_ = "working";
  int reports_ = 0;
  Clock::time_point due_;
  /// The requests for approval that are open, and the id of the one that the client has been asked.
  std::deque<Json> approvals_;
  std::string asked_;
  int rounds_ = 0;
  /// The `requestState` of a parked call. It only names what is kept here, so there is nothing to tamper
  /// with.
  std::string state_;
};

}  // namespace offstage::mcp
