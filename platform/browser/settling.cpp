#include "platform/browser/reading.hpp"

namespace offstage::browser {

using namespace std::chrono_literals;

Result<> settle(const Page& page) {
  constexpr auto rest_limit = 2000ms;
  Work& work = page.tabs().work;

  while (!page.deadline().passed()) {
    // The limits of the work change as it goes on.
    for (Clock::time_point until = Clock::time_point::max();
         Clock::now() < until && !page.deadline().passed();) {
      TRY(until, page.with([&work](Tab& tab) {
        return tab.dialog || tab.crashed ? Clock::time_point{} : work.busy_until();
      }));
      if (Clock::now() >= until) break;
      ENSURE(page.within(until - Clock::now()).await([&](Tab& tab) {
        return tab.dialog || tab.crashed || work.busy_until() != until;
      }));
    }
    int begun = 0;
    TRY(const auto frames, page.with([&](Tab& tab) {
      begun = work.begun();
      if (tab.dialog || tab.crashed || !tab.awaited_url.empty()) return std::set<std::string>{};
      std::set<std::string> stirred = tab.stirred_frames;
      stirred.insert(tab.target);
      return stirred;
    }));
    // A page that is replaced meanwhile fails this, and has begun new work.
    for (const std::string& frame_id : frames)
      std::ignore = page.within(rest_limit + 100ms).run(frame_id, "rest", {{"limit", rest_limit.count()}});
    TRY(const bool more, page.with([&](Tab& /*tab*/) { return work.begun() != begun; }));
    if (!more) break;
  }
  const std::scoped_lock lock{page.tabs().mutex};
  work.disarm();
  return page.deadline().not_stopped();
}

}  // namespace offstage::browser
