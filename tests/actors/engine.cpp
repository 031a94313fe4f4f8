#include "tests/actors/engine.hpp"

#include <spdlog/logger.h>

#include "actors/supervisor.hpp"
#include "messages/tools/parse.hpp"

namespace offstage::test {
namespace {

class MemoryJournal : public JournalFile {
 public:
  explicit MemoryJournal(Engine& engine) : engine_{engine} {}

  int last_number() const override { return 0; }

  Result<> append(const FeedEntry& entry, bool sync) override {
    if (engine_.disk_full) return fail(ErrorCode::unavailable, "No space left on device");
    engine_.journal.push_back(entry);
    if (sync) engine_.synced.push_back(entry);
    return {};
  }

 private:
  Engine& engine_;
};

class MemoryStore : public Store {
 public:
  explicit MemoryStore(Engine& engine) : engine_{engine} {}

  Result<std::unique_ptr<JournalFile>> open_journal(const SessionId& /*session*/,
                                                    std::string_view /*name*/) override {
    return std::make_unique<MemoryJournal>(engine_);
  }

  Result<std::vector<FeedEntry>> read_journal(std::string_view /*session*/) override {
    return engine_.journal;
  }

 private:
  Engine& engine_;
};

struct Listener {
  Listener(SubscriberActor::pointer /*self*/, std::vector<Event>* into) : events{into} {}

  void handle(const msg::Publish& publish) const { events->push_back(publish.event); }

  std::vector<Event>* events;
};

caf::actor_system_config& deterministic(caf::actor_system_config& config) {
  return config.set("scheduler.policy", caf::atom("testing"));
}

}  // namespace

Engine::Engine(const std::function<void(Ports&)>& adjust)
    : system{deterministic(config_)},
      scheduler{dynamic_cast<caf::scheduler::test_coordinator&>(system.scheduler())} {
  settings.policy.preset = Preset::autonomous;
  Ports ports;
  ports.settings = [this]() -> Result<SharedSettings> {
    if (settings_fault) return tl::unexpected{*settings_fault};
    return std::make_shared<const Settings>(settings);
  };
  ports.make_surface = [this](SurfaceKind kind) { return make_fake_surface(world, kind); };
  ports.apps = [this](const Environment& /*environment*/) { return world.apps; };
  ports.store = std::make_shared<MemoryStore>(*this);
  // The pixels stay as they are, so that a test can look at them.
  ports.convert_image = [](Image image, ImageFormat /*format*/) { return image; };
  ports.log = std::make_shared<spdlog::logger>("test");
  ports.blocking = false;
  if (adjust) adjust(ports);
  supervisor = spawn_supervisor(system, std::move(ports));
  listener_ = spawn_actor<SubscriberActor, Listener>(system, Thread::shared, &events);
  subscribe(Scope::none);
}

Engine::~Engine() {
  for (const caf::actor& sender : senders_) caf::anon_send_exit(sender, caf::exit_reason::user_shutdown);
  caf::anon_send_exit(supervisor, caf::exit_reason::user_shutdown);
  caf::anon_send_exit(listener_, caf::exit_reason::user_shutdown);
  scheduler.run();
  // An actor that is left would make the system's destructor wait for ever.
  system.await_actors_before_shutdown(false);
  CHECK(system.registry().running() == 0);
  CHECK(world.surfaces_alive == 0);
}

msg::CallIn Engine::make_call(std::string_view tool, const Json& arguments,
                              const std::string& session) const {
  return {{.name = session, .caller = caller}, {must(tool::parse(tool, arguments)), caller}};
}

ToolResult Engine::call(std::string_view tool, const Json& arguments, const std::string& session) {
  const auto result = send(make_call(tool, arguments, session)).get();
  return result ? *result : ToolResult::of(result.error());
}

void Engine::watch_approvals() { subscribe(Scope::all); }

void Engine::subscribe(Scope approvals) {
  must(send(msg::Subscribe{listener_, {}, Scope::all, approvals}).get());
}

void Engine::advance(caf::timespan time) {
  scheduler.advance_time(time);
  scheduler.run();
}

SessionInfo Engine::session(std::string_view name) {
  std::optional<SessionInfo> found;
  for (const SessionInfo& session : must(send(msg::GetStatus{}).get())) {
    if (session.name == name) found = session;
  }
  if (!found) FAIL("there is no session " << name);
  return *found;
}

}  // namespace offstage::test
