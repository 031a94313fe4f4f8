#include "apps/mcp/http/hub.hpp"

#include <algorithm>

#include <sys/eventfd.h>

#include "platform/posix/wait.hpp"

namespace offstage::mcp {
namespace {

/// Many clients never say goodbye. One that was dropped gets 404, and shakes hands again.
constexpr std::size_t most_clients = 128;

}  // namespace

Hub::Hub(Client pattern) : pattern_{std::move(pattern)}, changed_{::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)} {
  Client stateless = pattern_;
  stateless.session = "mcp:" + pattern_.agent;
  stateless.holds_session = false;
  entries_.emplace("", Entry{Server{std::move(stateless)}});
  thread_ = std::jthread{[this](const std::stop_token& stop) { run(stop); }};
}

std::string Hub::open() {
  Client client = pattern_;
  client.session = fresh_session_name();
  const std::string id = fresh_secret();
  const std::scoped_lock lock{mutex_};
  if (closed_) return id;
  if (entries_.size() > most_clients) {
    // The first is the stateless one.
    remove(std::ranges::min_element(std::next(entries_.begin()), entries_.end(), {}, [](const auto& entry) {
      return std::pair{entry.second.server.has_calls(), entry.second.used};
    }));
  }
  entries_.emplace(id, Entry{Server{std::move(client)}});
  return id;
}

bool Hub::with(const std::string& id, const std::function<void(Server&)>& action) {
  const std::scoped_lock lock{mutex_};
  const auto entry = entries_.find(id);
  if (entry == entries_.end()) return false;
  entry->second.used = Clock::now();
  action(entry->second.server);
  ::eventfd_write(changed_.get(), 1);
  return true;
}

bool Hub::close(const std::string& id) {
  const std::scoped_lock lock{mutex_};
  const auto entry = entries_.find(id);
  if (id.empty() || entry == entries_.end()) return false;
  remove(entry);
  return true;
}

void Hub::close_all() {
  const std::scoped_lock lock{mutex_};
  closed_ = true;
  while (!entries_.empty()) remove(entries_.begin());
}

void Hub::remove(Entries::iterator entry) {
  entry->second.server.cancel_if([](const Call& /*call*/) { return true; });
  entries_.erase(entry);
  // A socket that is being polled stays open until the poll returns.
  ::eventfd_write(changed_.get(), 1);
}

void Hub::run(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    std::vector<pollfd> sources{{changed_.get(), POLLIN}};
    Deadline deadline{Clock::time_point::max(), stop};
    {
      const std::scoped_lock lock{mutex_};
      eventfd_t ignored = 0;
      ::eventfd_read(changed_.get(), &ignored);
      for (auto& [id, entry] : entries_) {
        entry.server.pump();
        entry.server.watch(sources, deadline.at);
      }
    }
    std::ignore = posix::wait_for(sources, deadline);
  }
}

}  // namespace offstage::mcp
