#include <future>
#include <random>

#include "apps/cli/commands.hpp"
#include "apps/cli/conversation.hpp"
#include "apps/cli/output.hpp"
#include "embedded/booking_workflow.hpp"
#include "embedded/calculator_workflow.hpp"
#include "embedded/editor_workflow.hpp"
#include "messages/text/text.hpp"
#include "platform/posix/environment.hpp"
#include "platform/posix/record_reader.hpp"
#include "platform/posix/spawner.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::cli {
namespace {

using namespace std::chrono_literals;

/// A workflow, and the proof of its work that the application itself leaves behind.
struct Act {
  std::string name;
  std::string_view workflow;
  Json values;
  posix::Path proof;
  std::string expected;
};

/// An environment in which nothing of the person's is read or changed.
Environment stage_for(const Environment& person, const posix::Path& home) {
  return {{{"HOME", home},
           {"OFFSTAGE_HOME", home / "offstage"},
           {"PATH", person.get("PATH")},
           {"LANG", "C.UTF-8"}},
          home};
}

Result<> write(const posix::Path& file, std::string_view content) {
  ENSURE(posix::make_private_folder(file.parent_path()));
  return posix::replace_file(file, content);
}

struct Site {
  posix::Process process;
  std::string url;
  /// Where it writes down a booking.
  posix::Path record;
};

Result<Site> start_site(posix::Spawner& spawner, const posix::Path& record) {
  TRY(posix::Pipe output, posix::make_pipe());
  TRY(posix::Process process,
      spawner.spawn({.arguments = {posix::sibling_program("offstage-demo-site"), record},
                     .descriptors = {{1, output.write.get()}}}));
  output.write = {};
  TRY(const auto url, posix::RecordReader{output.read.get()}.next(Deadline::after(20s)));
  if (!url) return fail(ErrorCode::unavailable, "the demo's website did not start");
  return Site{std::move(process), *url, record};
}

Result<std::vector<Act>> prepare(const posix::Path& home, const Site& site) {
  std::random_device random;
  const auto draw = [&random] { return std::uniform_int_distribution{100, 999}(random); };
  const int first = draw();
  const int second = draw();
  const std::string note = fmt::format("Order {} is ready to collect.", draw());
  const std::string meeting = fmt::format("Review {}", draw());
  // The calculator stores what its display shows when it closes.
  const posix::Path memory = home / ".config/galculator/galculator.conf";
  ENSURE(posix::make_private_folder(memory.parent_path()));
  ENSURE(write(home / "note.txt", ""));
  ENSURE(write(home / "offstage/config.toml", "[policy]\npreset = \"autonomous\"\n"));
  return std::vector<Act>{{"editor",
                           embedded::editor_workflow,
                           {{"file", home / "note.txt"}, {"text", note}},
                           home / "note.txt",
                           note},
                          {"calculator",
                           embedded::calculator_workflow,
                           {{"first", std::to_string(first)}, {"second", std::to_string(second)}},
                           memory,
                           fmt::format("remembered_valuex=\"{}\"", first + second)},
                          {"browser",
                           embedded::booking_workflow,
                           {{"site", site.url}, {"meeting", meeting}},
                           site.record,
                           meeting + " in the Library, with a projector"}};
}

Result<> play(const Environment& stage, const Act& act) {
  TRY(client::Link link, client::Link::connect(stage));
  Conversation conversation{std::move(link)};
  ENSURE(conversation.subscribe("own", "none", false));
  const Json request{{"op", "replay"},
                     {"workflow", act.workflow},
                     {"values", act.values},
                     {"session", act.name},
                     {"local", true}};
  TRY(const Json result, conversation.request(request, [&act](const std::string& event, const Json& data) {
    if (event == "feed") print(fmt::format("{:<11}{}", act.name, feed_line(data)));
    return true;
  }));
  if (result["state"] != "done") return fail(ErrorCode::unavailable, "{}", result.value("answer", ""));
  TRY(const std::string proof, posix::read_file(act.proof));
  if (proof.find(act.expected) != std::string::npos) return {};
  return fail(ErrorCode::unavailable, "{} does not hold {}", act.proof.filename().string(), act.expected);
}

/// The daemon is a child here, so that it goes with the demo however that ends.
Result<posix::Process> start_daemon(posix::Spawner& spawner, const Environment& stage) {
  TRY(posix::Process daemon, spawner.spawn({{posix::sibling_program("offstage-daemon")}, stage.variables}));
  for (const Deadline deadline = Deadline::after(20s); !client::Link::connect(stage);) {
    if (daemon.wait(deadline.within(5ms)) || deadline.passed())
      return fail(ErrorCode::unavailable, "the demo's daemon did not start");
  }
  return daemon;
}

void wait_for_enter(const Options& options, std::string_view purpose) {
  if (!options.wait) return;
  tell(fmt::format("Press Enter to {}.", purpose));
  std::ignore = posix::RecordReader{STDIN_FILENO}.next();
}

}  // namespace

Result<Exit> demo(const Options& options) {
  TRY(const auto home, posix::TempFolder::make("offstage-demo"));
  const Environment stage = stage_for(options.environment, home.path());
  posix::Spawner spawner;
  TRY(const Site site, start_site(spawner, home.path() / "bookings.txt"));
  TRY(const auto acts, prepare(home.path(), site));
  TRY(const posix::Process daemon, start_daemon(spawner, stage));

  TRY(client::Link link, client::Link::connect(stage));
  TRY(const Json console, link.request({{"op", "console"}}));
  print(fmt::format("Watch it live at {}", console.value("url", "")));
  if (!options.wait)
    print("That address lasts as long as the demo. `demo --wait` gives you time to open it.");
  wait_for_enter(options, "start");
  print("\nReal applications are at work at the same time, each out of sight. This is their feed.\n");
  std::vector<std::future<Result<>>> plays;
  plays.reserve(acts.size());
  for (const Act& act : acts)
    plays.push_back(std::async(std::launch::async, [&] { return play(stage, act); }));
  for (const auto& play : plays) play.wait();
  wait_for_enter(options, "end the demo");
  daemon.terminate(10s);

  print("\nChecked outside Offstage, in what each application wrote:");
  Exit exit = Exit::success;
  for (std::size_t index = 0; index < acts.size(); ++index) {
    const Act& act = acts[index];
    const Result<> played = plays[index].get();
    const std::string proof = fmt::format("{} holds {}", act.proof.filename().string(), act.expected);
    print(fmt::format("{:<7}{:<11}{}", played ? "ok" : "FAILED", act.name,
                      played ? proof : played.error().message));
    if (!played) exit = Exit::failure;
  }
  return exit;
}

}  // namespace offstage::cli
