#include "actors/supervisor/roster.hpp"

#include <algorithm>
#include <ranges>

#include "actors/support/limits.hpp"
#include "messages/text/text.hpp"

namespace offstage {
namespace {

constexpr std::ptrdiff_t finished_kept = 30;

bool is_child_of(const SessionSpec& child, const SessionSpec& other) {
  return !child.parent.empty() && other.kind != SessionKind::task && child.parent == other.name;
}

bool are_siblings(const SessionSpec& one, const SessionSpec& other) {
  return !one.parent.empty() && one.parent == other.parent;
}

/// Whether one was handed over by the other's caller.
bool is_task_of(const SessionSpec& task, const SessionSpec& other) {
  return task.kind == SessionKind::task && other.kind != SessionKind::task &&
         (is_child_of(task, other) || are_siblings(task, other));
}

}  // namespace

bool Seat::has_unsaved_work() const {
  return ending && std::ranges::any_of(
                       remains, [](const auto& entry) { return entry.second == Remains::unsaved_work; });
}

void Seat::refresh(bool waits_for_approval) {
  info.unsaved_work = has_unsaved_work() || (ending && ending->unsaved_work);
  if (ending) {
    info.progress.taken_over = false;
    info.state = info.unsaved_work ? SessionState::needs_attention : ending->state;
    info.progress.status = ending->why + (has_unsaved_work() ? "; a window with unsaved work is kept" : "");
  } else if (actor) {
    info.state = waits_for_approval ? SessionState::waiting_approval : SessionState::running;
    if (info.progress.taken_over) info.state = SessionState::taken_over;
  } else {
    info.state = SessionState::queued;
    info.progress.status = "waiting for a free slot";
  }
}

Seat& Roster::add(SessionId id, SessionSpec spec) {
  SessionInfo info{.id = std::move(id), .name = spec.name, .agent = spec.caller.agent, .goal = spec.goal};
  if (spec.node != any_node) info.node = spec.node;
  const ClientId client = spec.caller.client;
  return seats_.emplace_back(Seat{std::move(info), std::move(spec), client});
}

void Roster::remove(const SessionId& id) {
  seats_.remove_if([&](const Seat& seat) { return seat.info.id == id; });
}

Seat* Roster::find(const SessionId& id) {
  const auto found = std::ranges::find_if(seats_, [&](const Seat& seat) { return seat.info.id == id; });
  return found == seats_.end() ? nullptr : &*found;
}

Seat* Roster::find(std::string_view id_or_name) {
  if (Seat* seat = find(SessionId{std::string{id_or_name}})) return seat;
  for (Seat& seat : seats_ | std::views::reverse) {
    if (seat.info.name == id_or_name) return &seat;
  }
  return nullptr;
}

Result<Seat*> Roster::require(std::string_view id_or_name) {
  if (Seat* seat = find(id_or_name)) return seat;
  return fail(ErrorCode::bad_request, "there is no session {}", quote(id_or_name));
}

const Seat* Roster::barring(const SessionSpec& spec) const {
  const auto found = std::ranges::find_if(seats_, [&](const Seat& seat) {
    return seat.barred &&
           (are_siblings(spec, seat.spec) || is_child_of(spec, seat.spec) || is_child_of(seat.spec, spec));
  });
  return found == seats_.end() ? nullptr : &*found;
}

int Roster::queued() const {
  return static_cast<int>(
      std::ranges::count_if(seats_, [](const Seat& seat) { return seat.admit != nullptr; }));
}

Result<> Roster::lease(const SessionId& id, WindowId window, Clock::time_point now) {
  Seat* asker = find(id);
  for (const Seat& seat : seats_) {
    if (asker != nullptr && is_task_of(asker->spec, seat.spec)) continue;
    if (seat.info.id != id && seat.actor && seat.lease && seat.lease->first == window &&
        now < seat.lease->second) {
      return fail(ErrorCode::busy, "the session {} is working in window {}. Try again when it has moved on.",
                  quote(seat.info.name), to_string(window));
    }
  }
  if (asker != nullptr) asker->lease = {window, now + limits::idle_lease};
  return {};
}

std::optional<SessionId> Roster::surplus() const {
  const auto forgettable = [](const Seat& seat) {
    return seat.settled() && seat.remains.empty() && !seat.info.unsaved_work && !seat.barred;
  };
  if (std::ranges::count_if(seats_, forgettable) <= finished_kept) return std::nullopt;
  return std::ranges::find_if(seats_, forgettable)->info.id;
}

}  // namespace offstage
