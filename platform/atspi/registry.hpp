#pragma once

#include <map>

#include "platform/atspi/bus.hpp"

namespace offstage::atspi {

/// Asks a session bus where its accessibility bus is, which starts that.
Result<std::string> find_address(const std::string& session_bus, const Deadline& deadline);

Result<bool> is_switched_on(const std::string& session_bus, const Deadline& deadline);

/// Tells the applications on a session bus that someone reads them.
Result<> switch_on(const std::string& session_bus, const Deadline& deadline);

/// An application and the way to it.
struct Application {
  std::shared_ptr<Bus> bus;
  Object root;
};

/// An application that has joined the bus.
struct Member {
  Object root;
  int pid = 0;
};

/// Finds applications on an accessibility bus. It waits only for the one that is asked for.
class Registry {
 public:
  static Result<Registry> open(const std::string& address);

  const std::shared_ptr<Bus>& bus() const { return bus_; }

  /// In the order in which they joined. It asks none of them.
  Result<std::vector<Member>> members(const Deadline& deadline);

  /// Nothing if the process has no tree.
  Result<std::optional<Application>> find(int pid, const Deadline& deadline);

  /// Says that an action was sent. GTK 3 runs it while it holds the connection, so if it opens a modal dialog
  /// nothing more is answered there until the dialog closes. `find` then makes a new connection.
  void note_action(int pid);

 private:
  struct Known {
    Application application;
    /// Of the application's own socket, which is faster than the bus; empty if it has none.
    std::string address;
    bool acted = false;
  };

  Result<std::optional<Object>> find_root(int pid, const Deadline& deadline);
  void connect(Known& known);

  std::string address_;
  std::shared_ptr<Bus> bus_;
  std::map<int, Known> known_;
};

}  // namespace offstage::atspi
