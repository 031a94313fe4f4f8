#include "platform/posix/environment.hpp"
#include "platform/posix/record_reader.hpp"
#include "platform/posix/spawner.hpp"
#include "platform/posix/wait.hpp"
#include "tests/support/catch.hpp"

namespace offstage::test {

using namespace std::chrono_literals;

TEST_CASE("a child gets its variables and descriptors, and its status is reported") {
  posix::Spawner spawner;
  auto pipe = must(posix::make_pipe());
  const auto child = must(spawner.spawn({.arguments = {"sh", "-c", "echo $WORD >&3; printf tail >&3; exit 7"},
                                         .variables = {{"WORD", "hello"}},
                                         .descriptors = {{3, pipe.write.get()}}}));
  pipe.write = {};
  posix::RecordReader lines{pipe.read.get()};
  CHECK(must(lines.next()) == "hello");
  CHECK(must(lines.next()) == "tail");
  CHECK(!must(lines.next()));
  CHECK(to_string(child.wait(Deadline::after(10s)).value()) == "exited with status 7");
}

TEST_CASE("a child outlives the thread that asked for it") {
  posix::Spawner spawner;
  const auto child =
      must(std::async(std::launch::async, [&] { return spawner.spawn({{"sleep", "30"}}); }).get());
  CHECK(!child.wait(Deadline::after(100ms)));
}

TEST_CASE("a program that cannot start is an error that names the cause") {
  posix::Spawner spawner;
  CHECK_THAT(spawner.spawn({{"no-such-program"}}).error().message, Contains("is not installed"));
  CHECK_THAT(spawner.spawn({{"true"}, {}, "/no/such/folder"}).error().message,
             Contains("\"/no/such/folder\", which is not a folder"));
}

TEST_CASE("a record past the limit is refused, and the next is read") {
  auto pipe = must(posix::make_pipe());
  must(posix::write_all(pipe.write, "0123456789\nshort\n"));
  posix::RecordReader lines{pipe.read.get(), '\n', 5};
  CHECK(lines.next().error().code == ErrorCode::bad_request);
  CHECK(must(lines.next()) == "short");
}

TEST_CASE("the stop token ends a wait") {
  std::stop_source source;
  const std::jthread stopper{[&] { source.request_stop(); }};
  CHECK(posix::pause(1h, Deadline::after(1h, source.get_token())).error().code == ErrorCode::stopped);
}

}  // namespace offstage::test
