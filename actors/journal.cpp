#include "actors/journal.hpp"

#include "actors/support/actor.hpp"

namespace offstage {
namespace {

class Journal {
 public:
  Journal(JournalActor::pointer self, std::shared_ptr<Store> store, SupervisorActor supervisor,
          SessionInfo session)
      : self_{self},
        store_{std::move(store)},
        supervisor_{std::move(supervisor)},
        session_{std::move(session)} {
    self->set_exit_handler([this](caf::exit_msg& exit) {
      const Ending ending = ending_of(exit.reason);
      handle(msg::Record{client_, FeedEntry::Kind::end,
                         fmt::format("{}: {}", name_of(ending.state), ending.why)});
      self_->quit(exit.reason);
    });
  }

  /// The feed goes on even if the disk fails. Only input depends on being written down.
  void handle(msg::Record record) { std::ignore = write(std::move(record), false); }

  Result<> handle(msg::RecordInput input) {
    const auto written = write({input.client, FeedEntry::Kind::input, std::move(input.text)}, input.sync);
    if (written) return {};
    return fail(ErrorCode::unavailable, "nothing was sent, because the journal could not record it: {}",
                written.error().message);
  }

 private:
  Result<> open() {
    if (file_) return {};
    TRY(file_, store_->open_journal(session_.id, session_.name));
    number_ = std::max(number_, file_->last_number());
    return {};
  }

  Result<> write(msg::Record record, bool sync) {
    client_ = record.client;
    auto written = open();
    FeedEntry entry{session_.id,
                    ++number_,
                    std::chrono::system_clock::now(),
                    record.kind,
                    std::move(record.text),
                    std::move(record.step)};
    if (written) written = file_->append(entry, sync);
    if (written || entry.kind != FeedEntry::Kind::input)
      self_->send(supervisor_, msg::Publish{{client_, std::move(entry)}});
    return written;
  }

  JournalActor::pointer self_;
  std::shared_ptr<Store> store_;
  SupervisorActor supervisor_;
  SessionInfo session_;
  std::unique_ptr<JournalFile> file_;
  ClientId client_{};
  int number_ = 0;
};

}  // namespace

JournalActor spawn_journal(caf::actor_system& system, const SharedPorts& ports, SupervisorActor supervisor,
                           SessionInfo session) {
  return spawn_actor<JournalActor, Journal>(system, thread_for(ports->blocking), ports->store,
                                            std::move(supervisor), std::move(session));
}

}  // namespace offstage
