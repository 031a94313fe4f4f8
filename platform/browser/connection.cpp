#include "platform/browser/connection.hpp"

#include <re2/re2.h>
#include <sys/socket.h>

#include "messages/text/text.hpp"
#include "platform/posix/record_reader.hpp"

namespace offstage::browser {

Json parse_from_browser(std::string text) {
  Json json = Json::parse(text, nullptr, false);
  if (!json.is_discarded()) return json;
  static const RE2 escape{R"((?i)(\\ud[89ab]..\\ud[c-f]..|\\ud[89a-f]..|\\.))"};
  constexpr std::size_t one_escape = 6;
  re2::StringPiece rest{text};
  for (re2::StringPiece found; RE2::FindAndConsume(&rest, escape, &found);) {
    if (found.size() == one_escape) text.replace(found.data() - text.data(), one_escape, "\\ufffd");
  }
  json = Json::parse(text, nullptr, false);
  return json.is_discarded() ? Json{} : json;
}

Error browser_gone() {
  return {ErrorCode::unavailable,
          "the browser crashed, and its tabs are gone. Call open_urls to start again."};
}

void Connection::start(std::function<void(const Event&)> on_event) {
  writer_ = std::jthread{[this](const std::stop_token& stop) { write_all(stop); }};
  reader_ = std::jthread{[this, on_event = std::move(on_event)] { read_all(on_event); }};
}

void Connection::close() {
  ::shutdown(socket_.get(), SHUT_RDWR);
  reader_ = {};
  writer_ = {};
}

bool Connection::is_open() const {
  const std::scoped_lock lock{mutex_};
  return open_;
}

bool Connection::send(const Command& command, OnReply on_reply) {
  const std::string params = json_line(command.params);
  const std::string channel =
      command.channel.empty() ? "" : fmt::format(R"("sessionId":"{}",)", command.channel);
  const std::scoped_lock lock{mutex_};
  if (!open_) return false;
  outgoing_ +=
      fmt::format(R"({{"id":{},{}"method":"{}","params":{}}})", ++last_id_, channel, command.method, params);
  outgoing_ += '\0';
  if (on_reply) waiting_.emplace(last_id_, std::move(on_reply));
  wake_writer_.notify_one();
  return true;
}

Result<Json> Connection::call(const Command& command, const Deadline& deadline,
                              std::function<void(const Json&)> at_once) {
  struct Slot {
    std::mutex mutex;
    std::condition_variable_any filled;
    std::optional<Result<Json>> reply;
  };
  ENSURE(deadline.not_stopped());
  const auto slot = std::make_shared<Slot>();
  const bool sent = send(command, [slot, at_once = std::move(at_once)](Result<Json> reply) {
    if (reply && at_once) at_once(*reply);
    const std::scoped_lock lock{slot->mutex};
    slot->reply = std::move(reply);
    slot->filled.notify_one();
  });
  if (!sent) return tl::unexpected{browser_gone()};
  std::unique_lock lock{slot->mutex};
  if (slot->filled.wait_until(lock, deadline.stop, deadline.at, [&] { return slot->reply.has_value(); })) {
    return std::move(*slot->reply);
  }
  ENSURE(deadline.not_stopped());
  return fail(ErrorCode::not_responding, "the browser did not answer in time. Try again.");
}

void Connection::write_all(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  while (wake_writer_.wait(lock, stop, [this] { return !outgoing_.empty(); })) {
    const std::string bytes = std::exchange(outgoing_, {});
    lock.unlock();
    if (!posix::write_all(socket_, bytes)) return;
    lock.lock();
  }
}

void Connection::deliver(Json reply) {
  std::unique_lock lock{mutex_};
  const auto waiter = waiting_.extract(static_cast<int>(number_at(reply, "id")));
  lock.unlock();
  if (!waiter) return;
  if (reply.contains("error")) {
    waiter.mapped()(fail(ErrorCode::window_changed, "the browser answered {}. Read the window again.",
                         quote(text_at(reply, "error", "message"))));
  } else {
    waiter.mapped()(std::move(reply["result"]));
  }
}

void Connection::read_all(const std::function<void(const Event&)>& on_event) {
  posix::RecordReader records{socket_.get(), '\0'};
  for (auto record = records.next();
       record ? record->has_value() : record.error().code == ErrorCode::bad_request;
       record = records.next()) {
    Json message = record ? parse_from_browser(std::move(**record)) : Json{};
    if (message.contains("id")) {
      deliver(std::move(message));
    } else if (message.contains("params")) {
      on_event({text_at(message, "method"), std::move(message["params"]), text_at(message, "sessionId")});
    }
  }
  std::unique_lock lock{mutex_};
  open_ = false;
  const auto orphans = std::exchange(waiting_, {});
  lock.unlock();
  on_event({std::string{closed}});
  for (const auto& [id, on_reply] : orphans) on_reply(tl::unexpected{browser_gone()});
}

}  // namespace offstage::browser
