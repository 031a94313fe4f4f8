#include "actors/supervisor/lifecycles.hpp"

#include <algorithm>

#include <spdlog/logger.h>

#include "actors/remote_session.hpp"
#include "actors/surface_owner.hpp"
#include "messages/policy/rules.hpp"
#include "messages/protocol/cluster.hpp"
#include "messages/text/text.hpp"

namespace offstage {
namespace {

constexpr int longest_queue = 1000;

}  // namespace

Lifecycles::Lifecycles(SupervisorActor::pointer self, SharedPorts ports, Roster& roster,
                       const Audience& audience, const ApprovalDesk& desk)
    : self_{self}, ports_{std::move(ports)}, roster_{roster}, audience_{audience}, desk_{desk} {}

Lifecycles::~Lifecycles() {
  const Ending ending{SessionState::stopped, std::string{shutdown_reason}};
  for (Seat& seat : roster_) {
    if (seat.actor) send_exit(seat.actor, ending);
    if (seat.admit) seat.admit(tl::unexpected{ended_early(ending.why, {})});
  }
  for (const auto& [key, owner] : owners_) caf::anon_send_exit(owner, caf::exit_reason::user_shutdown);
}

void Lifecycles::open(msg::Open request, const caf::actor_addr& holder, Admit admit) {
  SessionSpec& spec = request.spec;
  const bool names_node = !spec.node.empty() && spec.node != any_node;
  if (spec.node == this_node) spec.node.clear();
  Seat* old = spec.kind == SessionKind::task || request.sponsorship ? nullptr : roster_.find(spec.name);
  if (const Seat* stopped = old != nullptr && old->barred ? old : roster_.barring(spec))
    return admit(tl::unexpected{ended_early("the person stopped it", stopped->info.progress)});
  if (old != nullptr && old->sponsorship && !old->ending)
    return admit(fail(ErrorCode::busy, "that session is driven by the coordinating node"));
  if (old != nullptr && (old->actor || !old->remains.empty()) && names_node && spec.node != old->info.node)
    return admit(fail(ErrorCode::bad_request, "the session {} is on another node", quote(spec.name)));
  // A named session may be taken up by another client than the one that began it.
  if (old != nullptr && !spec.parent.empty()) old->spec.parent = spec.parent;
  if (old != nullptr && old->actor) return admit(OpenedSession{old->info.id, old->actor});
  if (old != nullptr && old->admit)
    return admit(fail(ErrorCode::busy, "that session is a task that waits for a slot"));
  if (old != nullptr && !old->settled()) {
    // Whether it is resumed or replaced depends on whether its windows close.
    const auto settled = [this, id = old->info.id] {
      const Seat* seat = roster_.find(id);
      return seat == nullptr || seat->settled() || seat->actor;
    };
    return when(settled, [=, this] { open(request, holder, admit); });
  }
  if (old != nullptr && old->ending->unsaved_work) {
    return admit(fail(ErrorCode::busy,
                      "the node {} keeps unsaved work of that session. The person must save it there, or "
                      "dismiss the session.",
                      quote(old->info.node)));
  }
  const bool resumes = old != nullptr && !old->remains.empty();
  if (resumes) spec.node.clear();
  const auto room = find_room(spec);
  if (!room) return admit(failure(room));
  if (request.sponsorship && roster_.find(request.sponsorship->id) != nullptr)
    return admit(fail(ErrorCode::busy, "a session has that id already"));

  if (old != nullptr) spec.name = old->info.name;
  Seat& seat = resumes ? *old : roster_.add(id_for(request), spec);
  if (resumes && seat.info.progress.window) {
    const Window& last = *seat.info.progress.window;
    const WindowId id = last.modal ? last.owner.value_or(last.id) : last.id;
    spec.window = {id.pid, std::to_string(id.number)};
  }
  if (old != nullptr) seat.info.progress.last_ref = old->info.progress.last_ref;
  seat.spec = std::move(spec);
  seat.sponsorship = std::move(request.sponsorship);
  hold(seat, holder);
  if (seat.spec.kind == SessionKind::task) {
    seat.admit = std::move(admit);
    announce(seat);
    return move_on();
  }

  std::string note;
  if (resumes)
    note = "This session had ended, and was resumed with the windows that were kept. Its old refs are gone.";
  if (old != nullptr && !resumes) {
    note = fmt::format("This is a fresh session, without the old one's windows and refs. That one ended: {}.",
                       old->ending->why);
  }
  OpenedSession opened = start(seat, *room);
  opened.note = std::move(note);
  admit(std::move(opened));
}

void Lifecycles::end(Seat& seat, const Ending& ending) {
  if (seat.actor) return send_exit(seat.actor, ending);
  if (!seat.admit) return;
  seat.ending = ending;
  std::exchange(seat.admit, {})(tl::unexpected{ended_early(ending.why, {})});
  announce(seat);
}

void Lifecycles::discard(Seat& seat) {
  if (!seat.info.node.empty()) {
    self_->send(caf::actor_cast<PostActor>(nodes_.gateway()),
                msg::Dispatch{seat.info.node, {.session = seat.info.id, .content = msg::Dismiss{}}});
  }
  for (const auto& [surface, remains] : seat.remains)
    self_->send(visit(seat, surface), msg::Discard{seat.info.id});
}

void Lifecycles::forget(SessionId id) {
  roster_.remove(id);
  audience_.publish({{}, SessionDismissed{std::move(id)}});
}

OwnerActor Lifecycles::visit(Seat& seat, SurfaceKind surface) {
  OwnerActor& owner = owners_[key_of(seat.info.id, surface)];
  if (!owner) {
    owner = spawn_surface_owner(self_->system(), ports_, caf::actor_cast<SupervisorActor>(self_), surface);
    self_->monitor(owner);
  }
  seat.visited.insert(surface);
  return owner;
}

void Lifecycles::on_down(const caf::down_msg& down) {
  for (Seat& seat : roster_) {
    if (seat.actor && seat.actor.address() == down.source) {
      seat.actor = nullptr;
      seat.ending = ending_of(down.reason);
      seat.info.autopilot = false;
      ports_->log->info("session {} ended: {}", seat.info.id.text, seat.ending->why);
      announce(seat);
    } else if (seat.holder == down.source) {
      // Nobody is left to start again, unless a caller handed the task over.
      if (seat.spec.parent.empty()) seat.barred = false;
      end(seat, seat.spec.kind == SessionKind::task ? Ending{SessionState::stopped, "its caller went away"}
                                                    : Ending{SessionState::done, "its client disconnected"});
    }
  }
  const auto owner =
      std::ranges::find_if(owners_, [&](const auto& entry) { return entry.second.address() == down.source; });
  if (owner != owners_.end()) {
    ports_->log->error("the {} surface failed: {}", name_of(owner->first.first), caf::to_string(down.reason));
    on_owner_down(owners_.extract(owner).key());
  }
  move_on();
}

void Lifecycles::on_released(const msg::Released& released) {
  const auto& [session, surface, remains] = released;
  if (remains == Remains::nothing && surface == SurfaceKind::private_) {
    if (auto owner = owners_.extract(key_of(session, surface)))
      caf::anon_send_exit(owner.mapped(), caf::exit_reason::user_shutdown);
  }
  if (Seat* seat = roster_.find(session)) {
    seat->visited.erase(surface);
    seat->remains[surface] = remains;
    if (remains == Remains::nothing) seat->remains.erase(surface);
    announce(*seat);
  }
  move_on();
}

void Lifecycles::on_node(msg::NodeChanged change) {
  nodes_.update(std::move(change));
  for (Seat& seat : roster_) {
    if (seat.admit && !nodes_.check(seat.spec.node))
      end(seat, {SessionState::needs_attention, fmt::format("the node {} was lost", quote(seat.spec.node))});
  }
  move_on();
}

void Lifecycles::when(std::function<bool()> ready, std::function<void()> then) {
  waiters_.emplace_back(std::move(ready), std::move(then));
  move_on();
}

void Lifecycles::announce(Seat& seat) {
  seat.refresh(desk_.waits_for(seat.info.id));
  audience_.publish({seat.client, seat.info});
}

std::string Lifecycles::fresh_id() { return fmt::format("{:08x}", random_()); }

Lifecycles::OwnerKey Lifecycles::key_of(const SessionId& session, SurfaceKind surface) {
  return {surface, surface == SurfaceKind::private_ ? session : SessionId{}};
}

int Lifecycles::own_slots() const {
  const auto settings = ports_->settings();
  return settings ? (*settings)->limits.sessions : Settings::Limits{}.sessions;
}

Result<std::string> Lifecycles::find_room(const SessionSpec& spec) const {
  TRY(const SharedSettings settings, ports_->settings());
  ENSURE(check_agent(*settings, spec.caller));
  ENSURE(nodes_.check(spec.node));
  if (spec.window && !spec.node.empty())
    return fail(ErrorCode::bad_request, "a window of this machine cannot be used on another node");
  if (spec.kind == SessionKind::task) {
    if (roster_.queued() < longest_queue) return {};
    return fail(ErrorCode::busy, "{} tasks are already waiting for a slot", longest_queue);
  }
  auto vacancies = nodes_.vacancies(settings->limits.sessions, roster_);
  if (auto node = Nodes::take_slot(vacancies, spec.node)) return std::move(*node);
  return fail(ErrorCode::busy, "all {}session slots are in use. Try again when one has ended.",
              spec.node.empty() ? fmt::format("{} ", settings->limits.sessions) : "");
}

SessionId Lifecycles::id_for(const msg::Open& request) {
  if (request.sponsorship) return request.sponsorship->id;
  const bool may_leave = nodes_.gateway() && !request.spec.node.empty();
  return {may_leave ? remote_id_mark + fresh_id() : fresh_id()};
}

OpenedSession Lifecycles::start(Seat& seat, std::string node) {
  seat.ending.reset();
  seat.client = seat.spec.caller.client;
  seat.info.node = std::move(node);
  seat.info.progress.status = "starting";
  SessionStart start{seat.info, seat.spec};
  for (const auto& [surface, remains] : seat.remains) start.kept.push_back(surface);
  SharedPorts ports = ports_;
  if (seat.sponsorship) {
    Ports confined = *ports_;
    confined.settings = seat.sponsorship->settings;
    confined.exec_environment = nullptr;
    ports = std::make_shared<const Ports>(std::move(confined));
  }
  auto& system = self_->system();
  const auto supervisor = caf::actor_cast<SupervisorActor>(self_);
  seat.actor = seat.info.node.empty()
                   ? spawn_session(system, ports, supervisor, std::move(start))
                   : spawn_remote_session(system, ports, supervisor, nodes_.gateway(), std::move(start));
  self_->monitor(seat.actor);
  announce(seat);
  return {seat.info.id, seat.actor};
}

void Lifecycles::hold(Seat& seat, const caf::actor_addr& holder) {
  seat.holder = seat.spec.kind == SessionKind::named ? nullptr : holder;
  if (const auto alive = caf::actor_cast<caf::actor>(seat.holder)) self_->monitor(alive);
}

void Lifecycles::on_owner_down(const OwnerKey& key) {
  for (Seat& seat : roster_) {
    if (key_of(seat.info.id, key.first) != key) continue;
    const bool used = seat.visited.erase(key.first) + seat.remains.erase(key.first) > 0;
    if (!used) continue;
    end(seat, {SessionState::needs_attention, fmt::format("its {} surface failed", name_of(key.first))});
    announce(seat);
  }
}

void Lifecycles::move_on() {
  // A waiter may add or wake others, so the search starts again after each.
  const auto ready = [this] {
    return std::ranges::find_if(waiters_, [](const auto& waiter) { return waiter.first(); });
  };
  for (auto waiter = ready(); waiter != waiters_.end(); waiter = ready()) {
    const auto then = std::move(waiter->second);
    waiters_.erase(waiter);
    then();
  }
  if (roster_.queued() > 0) {
    auto vacancies = nodes_.vacancies(own_slots(), roster_);
    for (Seat& seat : roster_) {
      const auto node = seat.admit ? Nodes::take_slot(vacancies, seat.spec.node) : std::nullopt;
      if (!node) continue;
      const Admit admit = std::exchange(seat.admit, {});
      admit(start(seat, *node));
    }
  }
  if (const auto surplus = roster_.surplus()) forget(*surplus);
}

}  // namespace offstage
