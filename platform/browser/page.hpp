#pragma once

#include "platform/browser/tabs.hpp"

namespace offstage::browser {

/// An element's key, taken apart.
struct Place {
  std::string frame;
  int serial = 0;
  /// The page script's own key.
  std::string key;
};

/// What the page script gave, and the document that it is about.
struct Answer {
  Json value;
  int serial = 0;
};

/// One port call's way to a tab. Every wait ends at the deadline, and when the tab closes or crashes.
class Page {
 public:
  Page(std::shared_ptr<Tabs> tabs, WindowId id, Deadline deadline)
      : tabs_{std::move(tabs)}, id_{id}, deadline_{std::move(deadline)} {}

  Tabs& tabs() const { return *tabs_; }
  const Deadline& deadline() const { return deadline_; }
  Page within(Clock::duration limit) const { return {tabs_, id_, deadline_.within(limit)}; }

  /// Looks at the tab, or changes it, under the lock.
  template <class Use>
  auto with(Use use) const -> Result<std::invoke_result_t<Use, Tab&>> {
    const std::scoped_lock lock{tabs_->mutex};
    TRY(Tab * tab, tabs_->find(id_));
    if constexpr (std::is_void_v<std::invoke_result_t<Use, Tab&>>) {
      use(*tab);
      return {};
    } else {
      return use(*tab);
    }
  }

  /// Whether `holds` came true by the deadline.
  Result<bool> await(const std::function<bool(Tab&)>& holds) const;

  /// Sends the commands in one go, those with no channel to the tab, and gives their replies. Fails with
  /// `not_actionable` if a dialog opens, since the page then answers nothing.
  Result<std::vector<Result<Json>>> call_all(std::vector<Command> commands) const;
  Result<Json> call(Command command) const;

  /// Sends input. A dialog that opens, or a tab that closes, shows that it arrived.
  Result<> send_input(std::vector<Command> commands) const;

  /// Runs an operation of the page script in a frame; in the main frame if `frame` is empty.
  Result<Answer> run(const std::string& frame, std::string_view operation, const Json& request) const;

  /// The same for an operation that changes nothing. It is run again if probing has news for it.
  Result<Answer> ask(const std::string& frame, std::string_view operation, const Json& request) const;

  /// Runs an operation on one element, with its key added to the request.
  Result<Json> run_on(const ElementKey& key, std::string_view operation, Json request = Json::object()) const;

  /// Fails with `stale_ref` if the element's document has gone.
  Result<Place> place_of(const ElementKey& key) const;

  Result<World> world_of(const std::string& frame) const;

 private:
  Result<Json> evaluate(const World& world, const std::string& frame, std::string_view operation,
                        const Json& request, bool again) const;
  Result<bool> probe(const World& world, const std::string& frame) const;

  std::shared_ptr<Tabs> tabs_;
  WindowId id_;
  Deadline deadline_;
};

ElementKey key_in(int serial, std::string_view key);
Error stale_ref();

}  // namespace offstage::browser
