#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>

#include "apps/mcp/call.hpp"

namespace offstage::mcp {

/// Hands the messages for one HTTP request to the thread that answers it.
class Exchange final : public Channel {
 public:
  void send(const Json& message) override {
    const std::scoped_lock lock{mutex_};
    messages_.push_back(message);
    closed_ = closed_ || !message.contains("method");
    changed_.notify_one();
  }

  void close() override {
    const std::scoped_lock lock{mutex_};
    closed_ = true;
    changed_.notify_one();
  }

  struct News {
    std::deque<Json> messages;
    /// The response is among them, or there will be none.
    bool last = false;
  };

  /// What has come, as soon as there is anything, or nothing after `patience`.
  News take(Duration patience) {
    std::unique_lock lock{mutex_};
    changed_.wait_for(lock, patience, [this] { return closed_ || !messages_.empty(); });
    return {std::exchange(messages_, {}), closed_};
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Json> messages_;
  bool closed_ = false;
};

}  // namespace offstage::mcp
