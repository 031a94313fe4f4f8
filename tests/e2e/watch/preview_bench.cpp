#include <algorithm>
#include <ctime>
#include <mutex>

#include "tests/e2e/watch/easel.hpp"
#include "tests/support/catch.hpp"

namespace offstage::test {
namespace {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

constexpr int windows = 6;
/// That of the console's tiles.
constexpr int tile_size = 640;
constexpr auto paint_time = 33ms;
constexpr auto length = 10s;

/// The share of one core, in percent, that a process uses while `work` runs.
double load_of(int pid, const std::function<void()>& work) {
  clockid_t clock{};
  REQUIRE(::clock_getcpuclockid(pid, &clock) == 0);
  const auto used = [clock] {
    timespec time{};
    ::clock_gettime(clock, &time);
    return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
  };
  const auto start = Clock::now();
  const auto before = used();
  work();
  return 100 * Seconds{used() - before} / (Clock::now() - start);
}

}  // namespace

TEST_CASE("six changing windows are previewed within the budget", "[.bench]") {
  Display display;
  Offstage offstage{may_record, display.variables()};
  Easel easel{display, offstage, windows};
  const int daemon = offstage.daemon_pid();
  const auto rest = [] { std::this_thread::sleep_for(length / 2); };
  const double unwatched = load_of(daemon, rest);

  Onlooker onlooker{offstage};
  for (int index = 0; index < windows; ++index) onlooker.watch(std::to_string(index), tile_size);
  while (onlooker.next(1s)) {
  }
  const double still = load_of(daemon, rest);

  std::mutex mutex;
  std::vector<Clock::time_point> painted_at{{}};
  std::map<std::string, int> frames;
  std::map<std::string, int> shown;
  // Each is for the oldest change that a frame is the first to show.
  std::vector<double> delays_ms;
  const double changing = load_of(daemon, [&] {
    const Deadline end = Deadline::after(length);
    const std::jthread painter{[&] {
      for (int number = 1; !end.passed(); ++number) {
        const auto start = Clock::now();
        {
          const std::scoped_lock lock{mutex};
          painted_at.push_back(start);
        }
        easel.paint(number);
        std::this_thread::sleep_until(start + paint_time);
      }
    }};
    while (!end.passed()) {
      const auto frame = onlooker.next(paint_time);
      if (!frame) continue;
      ++frames[frame->session];
      const std::scoped_lock lock{mutex};
      const int earlier = std::exchange(shown[frame->session], frame->number);
      delays_ms.push_back(1000 * Seconds{Clock::now() - painted_at.at(earlier + 1)}.count());
    }
  });

  REQUIRE(frames.size() == windows);
  std::ranges::sort(delays_ms);
  const auto slowest = std::ranges::min_element(frames, {}, [](const auto& one) { return one.second; });
  const double rate = slowest->second / Seconds{length}.count();
  const double late = delays_ms.at(delays_ms.size() * 99 / 100);
  fmt::print("slowest window     {:.1f} frames a second\n", rate);
  fmt::print("change to frame    median {:.0f} ms, 99th percentile {:.0f} ms, longest {:.0f} ms\n",
             delays_ms.at(delays_ms.size() / 2), late, delays_ms.back());
  fmt::print("daemon, of a core  changing {:.1f}%, still {:.2f}%, unwatched {:.2f}%\n", changing, still,
             unwatched);
  CHECK(rate >= 15);
  CHECK(late < 100);
  CHECK(changing <= 25);
  CHECK(still < 1);
}

}  // namespace offstage::test
