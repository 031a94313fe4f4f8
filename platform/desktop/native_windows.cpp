#include "platform/desktop/native_windows.hpp"

#include <algorithm>

#include "platform/atspi/details.hpp"

namespace offstage::desktop {
namespace {

using namespace std::chrono_literals;
using atspi::Answer;
using atspi::Member;
using atspi::Node;

/// What a listing waits for applications, and for those that did not answer the last.
constexpr auto answer_limit = 1500ms;
constexpr auto second_chance = 50ms;

/// The questions to one application that are under way.
struct Inquiry {
  const Member& member;
  std::list<Node> frames;
  /// Unset until it has listed its frames.
  std::optional<std::size_t> unanswered;
};

void start(const atspi::Source& source, Inquiry& inquiry) {
  source.bus->call(inquiry.member.root, atspi::accessible::children, [&source, &inquiry](Answer& answer) {
    for (atspi::Object& object : answer.objects()) {
      Node& frame = inquiry.frames.emplace_back(Node{.object = std::move(object)});
      source.bus->get(frame.object, atspi::accessible::name,
                      [&frame](Answer& name) { frame.name = name.text(); });
      atspi::ask_outline(source, frame, [&inquiry] { --*inquiry.unanswered; });
    }
    inquiry.unanswered = inquiry.frames.size();
  });
}

/// Menus, tooltips and a shell's own stage have the role `window`.
bool is_open_window(const Node& node) {
  const bool top_level = node.role == ATSPI_ROLE_FRAME || node.role == ATSPI_ROLE_DIALOG ||
                         node.role == ATSPI_ROLE_ALERT || node.role == ATSPI_ROLE_FILE_CHOOSER;
  return top_level && node.alive() && !node.box.empty() &&
         (node.is(ATSPI_STATE_SHOWING) || node.is(ATSPI_STATE_ICONIFIED));
}

/// Every session gives a window the same number.
WindowId id_of(int pid, const Node& frame) {
  return {pid, first_native_number + std::hash<ElementKey>{}(atspi::key_of(frame)) % first_native_number};
}

}  // namespace

Result<> NativeWindows::ask(atspi::Registry& registry, const std::vector<Member>& members,
                            const Deadline& deadline) {
  const atspi::Source source{.bus = registry.bus(), .projection = {ATSPI_COORD_TYPE_WINDOW}};
  std::list<Inquiry> inquiries;
  for (const Member& member : members) start(source, inquiries.emplace_back(Inquiry{member}));
  auto finished = source.bus->finish(deadline);
  for (auto& [member, frames, unanswered] : inquiries) {
    Known& known = known_[member.root.owner];
    known.slow = unanswered != 0;
    if (known.slow) continue;
    known.windows.clear();
    for (const Node& frame : frames) {
      if (is_open_window(frame)) known.windows.push_back({id_of(member.pid, frame), frame});
    }
  }
  return finished;
}

std::vector<NativeWindow> NativeWindows::windows_of(const std::vector<Member>& members) {
  std::vector<NativeWindow> all;
  for (const Member& member : members)
    std::ranges::copy(known_[member.root.owner].windows, std::back_inserter(all));
  return all;
}

Result<std::vector<NativeWindow>> NativeWindows::list(atspi::Registry& registry, const std::set<int>& skipped,
                                                      const Deadline& deadline) {
  TRY(auto members, registry.members(deadline));
  std::erase_if(members, [&skipped](const Member& member) { return skipped.contains(member.pid); });
  std::erase_if(known_, [&members](const auto& entry) {
    return std::ranges::none_of(members,
                                [&entry](const Member& member) { return member.root.owner == entry.first; });
  });
  std::vector<Member> prompt;
  std::vector<Member> slow;
  for (const Member& member : members) (known_[member.root.owner].slow ? slow : prompt).push_back(member);
  std::ignore = ask(registry, prompt, deadline.within(answer_limit));
  std::ignore = ask(registry, slow, deadline.within(second_chance));
  ENSURE(deadline.not_stopped());
  return windows_of(members);
}

Result<std::vector<NativeWindow>> NativeWindows::of_process(atspi::Registry& registry, int pid,
                                                            const Deadline& deadline) {
  TRY(auto members, registry.members(deadline));
  std::erase_if(members, [pid](const Member& member) { return member.pid != pid; });
  ENSURE(ask(registry, members, deadline));
  return windows_of(members);
}

}  // namespace offstage::desktop
