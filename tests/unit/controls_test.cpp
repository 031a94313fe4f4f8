#include <fmt/format.h>

#include "messages/text/text.hpp"
#include "platform/posix/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/unit/proposals.hpp"

namespace offstage::test {
namespace {

/// How many controls have one effect, and which of them the gate treats otherwise than it should.
struct Tally {
  std::size_t count = 0;
  std::vector<std::string> wrong;
};

std::array<Tally, 3> score() {
  std::string text;
  for (const char* half : {"first.tsv", "second.tsv"})
    text += must(posix::read_file(source_dir() / "tests/unit/controls" / half));
  std::array<Tally, 3> tallies;
  for (const std::string_view line : split(text, '\n')) {
    const auto cells = split(line, '\t');
    const auto effect = cells.empty() ? std::nullopt : parse_enum<Effect>(cells[0]);
    if (!effect) continue;
    Element element = control(parse_enum<Role>(cells.at(2)).value(), std::string{cells.at(4)});
    if (const auto state = parse_enum<State>(cells.at(3))) element.states.set(*state);
    Proposal proposal = in_editor({Verb::click}, element);
    proposal.subject.language = cells.at(1);
    proposal.subject.window.app.categories = {std::string{cells.at(7)}};
    const Preset preset = effect == Effect::navigation ? Preset::balanced : Preset::trusted;
    const bool asks = must(decide(under(preset), {}, proposal)).ask;
    Tally& tally = tallies.at(static_cast<std::size_t>(*effect));
    ++tally.count;
    if (asks != (effect == Effect::consequential)) tally.wrong.emplace_back(line);
  }
  return tallies;
}

}  // namespace

TEST_CASE("of real applications' controls, no consequential one passes unasked and little navigation asks") {
  const auto [navigation, edits, consequential] = score();
  INFO(
      fmt::format("asks: {} of {} navigation under balanced, {} of {} edits under trusted; passes: {} of {} "
                  "consequential under trusted",
                  navigation.wrong.size(), navigation.count, edits.wrong.size(), edits.count,
                  consequential.wrong.size(), consequential.count));
  INFO(fmt::format("{}\n{}", fmt::join(navigation.wrong, "\n"), fmt::join(consequential.wrong, "\n")));
  CHECK(navigation.count + edits.count + consequential.count >= 300);
  CHECK(consequential.wrong.empty());
  CHECK(navigation.wrong.size() * 10 <= navigation.count);
}

}  // namespace offstage::test
