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
