#include "apps/cli/conversation.hpp"

#include <array>

#include <termios.h>

#include "apps/cli/output.hpp"
#include "messages/text/text.hpp"
#include "platform/posix/terminal.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::cli {

bool Conversation::at_terminal() {
  // A background job would be stopped if it read from the terminal.
  return ::isatty(STDIN_FILENO) == 1 && ::isatty(STDERR_FILENO) == 1 &&
         ::tcgetpgrp(STDIN_FILENO) == ::getpgrp();
}

Result<> Conversation::subscribe(std::string_view events, std::string_view approvals, bool prompt) {
  prompt_ = prompt;
  // The daemon takes requests in order, so there is no need to wait for the reply.
  ENSURE(link_.send({{"op", "subscribe"},
                     {"events", events},
                     {"approvals", approvals},
                     {"terminal", approvals == "none" ? std::vector<int>{} : posix::terminal_processes()}}));
  return {};
}

Result<Json> Conversation::request(Json request, const OnEvent& on_event) {
  TRY(const int id, link_.send(std::move(request)));
  return handle_until(id, on_event);
}

Result<> Conversation::listen(const OnEvent& on_event) {
  ENSURE(handle_until(std::nullopt, on_event));
  return {};
}

Result<Json> Conversation::handle_until(std::optional<int> id, const OnEvent& on_event) {
  while (true) {
    TRY(Json message, receive());
    if (message.contains("event")) {
      if (prompt_) on_approval_event(message["event"], message["data"]);
      if (on_event && !on_event(message["event"], message["data"])) return Json{};
    } else if (!message.contains("id") || message["id"].get<int>() == id) {
      return client::result_of(std::move(message));
    }
  }
}

Result<Json> Conversation::receive() {
  while (!questions_.empty()) {
    auto message = link_.receive({Clock::now()});
    if (message || message.error().code != ErrorCode::timeout) return message;
    std::array<pollfd, 2> sources{{{STDIN_FILENO, POLLIN}, {link_.fd(), POLLIN}}};
    ENSURE(posix::wait_for(sources, {Clock::time_point::max()}));
    if (sources[0].revents != 0) ENSURE(take_answer());
  }
  return link_.receive();
}

void Conversation::on_approval_event(const std::string& name, const Json& data) {
  if (name == "approval") {
    questions_.push_back(data);
    if (questions_.size() == 1) ask_next();
  } else if (name == "approval_closed" && !questions_.empty()) {
    const bool on_screen = questions_.front()["id"] == data["id"];
    std::erase_if(questions_, [&](const Json& question) { return question["id"] == data["id"]; });
    if (!on_screen) return;
    tell("\nThat request was answered elsewhere, or withdrawn.");
    ask_next();
  }
}

void Conversation::ask_next() const {
  if (questions_.empty()) return;
  // What was typed before the question appeared is no answer to it.
  ::tcflush(STDIN_FILENO, TCIFLUSH);
  fmt::print(stderr, "\n{}\nApprove? y, {}n, or a reason to reject: ", request_text(questions_.front()),
             questions_.front()["grant"].is_null() ? "" : "session, always, ");
}

Result<> Conversation::take_answer() {
  TRY(const auto line, keyboard_.next());
  const std::string answer{trim(line.value_or(""))};
  const bool lasts = answer == "session" || answer == "always";
  if (lasts && questions_.front()["grant"].is_null()) {
    tell("This request can only be approved once.");
    ask_next();
    return {};
  }
  const bool approved = lasts || answer == "y" || answer == "Y" || answer == "yes";
  const bool bare = approved || answer == "n" || answer == "N" || answer == "no";
  ENSURE(link_.send({{"op", "decide"},
                     {"approval", questions_.front()["id"]},
                     {"approved", approved},
                     {"for", lasts ? answer : "once"},
                     {"reason", bare ? "" : answer}}));
  questions_.pop_front();
  ask_next();
  return {};
}

}  // namespace offstage::cli
