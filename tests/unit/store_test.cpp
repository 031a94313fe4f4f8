#include <fstream>

#include <sys/stat.h>

#include "platform/image/codec.hpp"
#include "platform/store/file_store.hpp"
#include "platform/store/settings_file.hpp"
#include "tests/support/catch.hpp"

namespace offstage::test {

TEST_CASE("a journal that a crash cut short is read, and is added to, without losing a whole line") {
  const auto state = must(posix::TempFolder::make("offstage-state"));
  const auto store = store::make_file_store(state.path());
  must(must(store->open_journal({"a1"}, "work"))
           ->append({{"a1"}, 1, {}, FeedEntry::Kind::input, "first"}, true));
  std::ofstream{state.path() / "journals/a1.jsonl", std::ios::app} << R"({"session":"a1","numb)";

  const auto resumed = must(store->open_journal({"a1"}, "work"));
  CHECK(resumed->last_number() == 1);
  must(resumed->append({{"a1"}, 2, {}, FeedEntry::Kind::end, "second"}, false));
  for (const char* session : {"a1", "work"}) {
    const auto feed = must(store->read_journal(session));
    REQUIRE(feed.size() == 2);
    CHECK(feed[1].text == "second");
  }
  CHECK(!store->read_journal("../journals/a1"));
}

TEST_CASE("a full journal takes nothing more but its end") {
  const auto state = must(posix::TempFolder::make("offstage-state"));
  const auto store = store::make_file_store(state.path(), {.bytes_of_one = 1000});
  const auto journal = must(store->open_journal({"a1"}, "work"));
  must(journal->append({{"a1"}, 1, {}, FeedEntry::Kind::input, std::string(1000, 'x')}, false));
  const auto refused = journal->append({{"a1"}, 2, {}, FeedEntry::Kind::input, "more"}, false);
  REQUIRE(!refused);
  CHECK_THAT(refused.error().message, Contains("limit of 1000 bytes"));
  must(journal->append({{"a1"}, 3, {}, FeedEntry::Kind::end, "stopped"}, false));
  CHECK(must(store->read_journal("a1")).size() == 2);
}

TEST_CASE("the oldest journals go when they pass a limit, but none from the last day") {
  const auto state = must(posix::TempFolder::make("offstage-state"));
  must(posix::make_private_folder(state.path() / "journals"));
  for (const int hours : {1, 2, 48, 72, 24 * 91}) {
    const posix::Path file = state.path() / fmt::format("journals/{}.jsonl", hours);
    must(posix::replace_file(file, std::string(100, ' ')));
    last_write_time(file, std::chrono::file_clock::now() - std::chrono::hours{hours});
  }
  const auto oldest_kept = [&state](store::JournalLimits limits) {
    return store::make_file_store(state.path(), limits)->list_journals(10).back().session.text;
  };
  CHECK(oldest_kept({}) == "72");
  CHECK(oldest_kept({.bytes_of_all = 350}) == "48");
  CHECK(oldest_kept({.count = 1}) == "2");
}

TEST_CASE("settings that are still being written are not used, although what is there is valid") {
  const auto folder = must(posix::TempFolder::make("offstage-settings"));
  const posix::Path file = folder.path() / "config.toml";
  const SettingsSource source = store::settings_from(file);
  std::ofstream writer{file};
  writer << "[limits]\n" << std::flush;
  const auto early = source();
  REQUIRE(!early);
  CHECK_THAT(early.error().message, Contains("still writing"));
  writer << "steps = 3\n";
  writer.close();
  CHECK(must(source())->limits.steps == 3);
}

TEST_CASE("the settings follow their file") {
  const auto folder = must(posix::TempFolder::make("offstage-settings"));
  const posix::Path file = folder.path() / "config.toml";
  const SettingsSource source = store::settings_from(file);
  CHECK(must(source())->limits.steps == 24);
  must(posix::replace_file(file, "[limits]\nsteps = x"));
  CHECK_THAT(source().error().message, Contains("line 2"));
  must(posix::replace_file(file, "[limits]\nsteps = 3"));
  CHECK(must(source())->limits.steps == 3);
}

TEST_CASE("only a regular file is replaced") {
  const auto folder = must(posix::TempFolder::make("offstage-files"));
  const posix::Path pipe = folder.path() / "pipe";
  REQUIRE(::mkfifo(pipe.c_str(), 0600) == 0);
  CHECK(!posix::replace_file(pipe, "text"));
  CHECK(std::filesystem::is_fifo(pipe));
}

TEST_CASE("pixels keep their colours through both formats") {
  Image red{ImageFormat::bgrx, 16, 8};
  for (int pixel = 0; pixel < 16 * 8; ++pixel) red.bytes.append({'\x10', '\x20', '\xF0', '\0'});
  for (const ImageFormat format : {ImageFormat::png, ImageFormat::jpeg}) {
    const Image back = must(image::convert(must(image::convert(red, format)), ImageFormat::bgrx));
    REQUIRE(back.bytes.size() == red.bytes.size());
    for (const std::size_t channel : {0, 1, 2}) {
      CHECK(std::abs(static_cast<unsigned char>(back.bytes[channel]) -
                     static_cast<unsigned char>(red.bytes[channel])) <= 2);
    }
  }
  CHECK(!image::convert({ImageFormat::png, 1, 1, "not an image"}, ImageFormat::bgrx));
}

}  // namespace offstage::test
