#include "apps/client/link.hpp"
#include "platform/posix/socket.hpp"
#include "tests/e2e/setups/form.hpp"

namespace offstage::test {

using namespace std::chrono_literals;

TEST_CASE("a request past a limit is refused with the limit, and its connection goes on") {
  const Offstage offstage;
  const posix::Fd socket = must(posix::connect_to(offstage.variables().at("OFFSTAGE_HOME") + "/run/socket"));
  posix::RecordReader replies{socket.get()};
  const auto reply_to = [&](const std::string& line) {
    must(posix::write_all(socket, line + "\n"));
    return must(replies.next(Deadline::after(60s))).value();
  };
  CHECK_THAT(reply_to(std::string((64 << 20) + 1, ' ')), Contains("longer than the limit of 67108864 bytes"));
  CHECK_THAT(reply_to(std::string(100'000, '[')), Contains("nested deeper than 64"));
  for (const std::string id : {"1e308", "4294967297", "-1", "1.5"})
    CHECK_THAT(reply_to(R"({"op": "status", "id": )" + id + "}"), Contains("id: must be a whole number"));
  CHECK_THAT(reply_to(R"({"op": "subscribe", "terminal": [1e308]})"), Contains("terminal: must be a whole"));
  const Json steps = std::vector(201, click("Add"));
  CHECK_THAT(
      reply_to(Json{
          {"op", "call"}, {"session", "cli"}, {"tool", "perform_sequence"}, {"arguments", {{"steps", steps}}}}
                   .dump()),
      Contains("bad_request") && Contains("200"));
  CHECK_THAT(reply_to(R"({"op": "status"})"), Contains("\"sessions\":[]"));
}

TEST_CASE("a session refuses the call that would make its queue longer than 256") {
  Offstage offstage;
  const Form form{offstage, "cli"};
  client::Link link = must(client::Link::connect({offstage.variables()}));
  int last = 0;
  for (int count = 0; count <= 256; ++count) {
    last = must(link.send({{"op", "call"},
                           {"session", "cli"},
                           {"tool", "wait"},
                           {"arguments", {{"text", "Never"}, {"seconds", 600}}}}));
  }
  const Json reply = must(link.receive(Deadline::after(60s)));
  CHECK(reply["id"] == last);
  CHECK_THAT(reply.dump(), Contains("busy") && Contains("256 calls waiting"));
}

TEST_CASE("a title with invalid UTF-8 and control characters breaks no result") {
  Display display;
  Offstage offstage{all_allowed, display.variables()};
  Form form{offstage, "plain", display};
  const std::string window = display.await_window("^plain$");
  display.run({"xprop", "-id", window, "-f", "_NET_WM_NAME", "8s", "-set", "_NET_WM_NAME",
               "odd\xff\xc3\x1b[2J\n\x07."});
  CHECK_THAT(await_listed(offstage, "odd").value("title", ""), StartsWith("odd\uFFFD\uFFFD"));
  CHECK(form.does(click("Add"), "add"));
  CHECK(form.does({{"action", "fill"}, {"name", "Note"}, {"text", "a\x1b[2Jb"}}, "text a\x1b[2Jb"));
  for (const std::vector<std::string>& command : {std::vector<std::string>{"call", "list_windows"},
                                                  {"call", "read_screen_ax", "--session", "plain"},
                                                  {"status"},
                                                  {"log", "plain"}}) {
    CHECK_THAT(offstage.must_run(command), Contains("\\u{1b}[2J") && !Contains("\x1b") && !Contains("\xff"));
  }
}

}  // namespace offstage::test
