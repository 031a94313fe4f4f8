#pragma once

#include <functional>
#include <list>

#include "apps/client/link.hpp"
#include "apps/mcp/call.hpp"

namespace offstage::mcp {

/// A link to the daemon that carries the calls of one session, or one task. A session takes its calls in
/// order, so every event on the link is about the oldest call.
class Lane {
 public:
  /// A lane that `holds` its session stays when it has no calls, and the session ends with it.
  Lane(client::Link link, std::string session, bool holds)
      : link_{std::move(link)}, session_{std::move(session)}, holds_{holds} {}

  /// Empty for a task's lane, which takes no other call.
  const std::string& session() const { return session_; }
  const std::list<Call>& calls() const { return calls_; }
  int fd() const { return broken_ ? -1 : link_.fd(); }
  bool spent() const { return calls_.empty() && (broken_ || !holds_); }

  /// `operation` is the daemon's request.
  void start(Request request, Json operation);
  void cancel_if(const std::function<bool(const Call&)>& chosen);

  /// Takes the client's response to an elicitation, if it was asked here.
  void take_response(const Json& response);

  /// Takes a parked call up again, with the answer that `params` holds. False if it is not here.
  bool resume(const Request& retry, const Json& params);

  /// Takes in what the daemon has sent, and does what is due.
  void pump();

 private:
  void on_message(Json message);
  void decide(const std::string& approval, const Answer& answer);
  void subscribe(bool events, bool approvals);
  void tidy();

  client::Link link_;
  std::string session_;
  bool holds_;
  bool broken_ = false;
  std::list<Call> calls_;
  bool hears_events_ = false;
  bool hears_approvals_ = false;
};

}  // namespace offstage::mcp
