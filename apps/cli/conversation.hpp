#pragma once

#include <deque>
#include <functional>

#include "apps/client/link.hpp"

namespace offstage::cli {

/// A link to the daemon on which the person, if they are at this terminal, is asked for approvals.
class Conversation {
 public:
  /// Takes an event's name and data. Returning false ends the wait.
  using OnEvent = std::function<bool(const std::string&, const Json&)>;

  explicit Conversation(client::Link link) : link_{std::move(link)} {}

  /// Whether this process can put a question to a person.
  static bool at_terminal();

  /// Has the daemon send these events, and these approval requests, each scope `none`, `own` or `all`. With
  /// `prompt`, requests are put to the terminal.
  Result<> subscribe(std::string_view events, std::string_view approvals, bool prompt);

  /// Sends a request, and handles events until its result comes.
  Result<Json> request(Json request, const OnEvent& on_event = {});

  /// Handles events until `on_event` has had enough.
  Result<> listen(const OnEvent& on_event);

 private:
  Result<Json> handle_until(std::optional<int> id, const OnEvent& on_event);
  Result<Json> receive();
  void on_approval_event(const std::string& name, const Json& data);
  void ask_next() const;
  Result<> take_answer();

  client::Link link_;
  bool prompt_ = false;
  posix::RecordReader keyboard_{STDIN_FILENO};
  /// The first is on the screen.
  std::deque<Json> questions_;
};

struct Options;

/// Sends a request for work, and asks the person at the terminal about its steps.
Result<Json> work(const Options& options, Json request, const Conversation::OnEvent& on_event = {});

/// For `work`: prints the session's feed as progress.
bool show_feed(const std::string& event, const Json& data);

}  // namespace offstage::cli
