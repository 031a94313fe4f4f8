#include <rapidcheck.h>

#include "messages/workflow/results.hpp"
#include "tests/support/catch.hpp"

namespace offstage::test {
namespace {

const std::set<std::string> names{"first_name", "city"};
const std::string clean = "first_name,city\nÉva,\"Győr, HU\"\n 007 ,\"two\nlines\"\n";

std::vector<Values> values_in(const std::string& text, const std::set<std::string>& wanted = names) {
  std::vector<Values> values;
  for (const Row& row : must(read_rows(text, wanted)).rows) values.push_back(row.values);
  return values;
}

std::multiset<std::string> keys_in(const std::string& text) {
  std::multiset<std::string> keys;
  for (const Row& row : must(read_rows(text, names)).rows) keys.insert(row.key);
  return keys;
}

}  // namespace

TEST_CASE("rows as spreadsheets save them read like clean ones, with each cell as written") {
  const std::string text = GENERATE_COPY(as<std::string>{}, clean,
                                         "\xEF\xBB\xBF"
                                         "first_name,city\r\nÉva,\"Győr, HU\"\r\n 007 ,\"two\r\nlines\"\r\n",
                                         "sep=;\nfirst_name;city\nÉva;Győr, HU\n 007 ;\"two\nlines\"",
                                         "first_name\tcity\nÉva\tGyőr, HU\n 007 \t\"two\nlines\"\n",
                                         "Contacts, spring;;\n;;\n\nCITY ;Note;First Name\nGyőr, HU;5\" "
                                         "nails;Éva\n;;\n\"two\nlines\";; 007 \n;;\n");
  CAPTURE(text);
  CHECK(values_in(text) == std::vector<Values>{{{"first_name", "Éva"}, {"city", "Győr, HU"}},
                                               {{"first_name", " 007 "}, {"city", "two\nlines"}}});
  CHECK(keys_in(text) == keys_in(clean));
}

TEST_CASE("rows that could be misread are refused, naming the cause") {
  const auto [text, cause] = GENERATE(table<std::string, std::string>({
      {"first_name,town\nA,B\n", "Missing: \"city\""},
      {"", "no row is a header"},
      {"first_name,city\n", "no rows"},
      {"first_name,town\n\"A\",\"B\"\n", "Missing: \"city\""},
      {"first_name, city\nA, B\n", "a space after each delimiter"},
      {"first_name,city,fee\nA,B,1.5\nC,D,2\nSumme,,3.50\n", "line 4 looks like a row of totals"},
      {"first_name,city\n,km\nA,1\nB,2\n", "line 2 looks like a row of units"},
      {"first_name,city,City\nA,B,C\n", "line 1 has two columns"},
      {"first_name,city\nA,B\nDoe, J,C\n", "line 3 has more cells"},
      {"first_name,city\nA,B\n\nPrinted today\n", "line 4 ends before"},
      {"first_name,city,total\nA,B,1\n,,1\n", "line 3 holds something"},
      {"first_name,city\nA,B\nfirst_name,city\n", "lines 1 and 3"},
      {"first_name,city\nA,\"B\nC,D\n", "line 2 opens a quoted cell"},
      {"first_name,city\nA,B\n\xC9va,C\n", "line 3 is not UTF-8 text. Save the file as"},
  }));
  CHECK_THAT(read_rows(text, names).error().message, Contains(cause));
}

TEST_CASE("one column needs no delimiter, unless a cell could be cut at one") {
  CHECK(values_in("city\nGyőr, HU\n", {"city"}) == std::vector<Values>{{{"city", "Győr, HU"}}});
  CHECK_THAT(read_rows("city\nGyőr,\n", {"city"}).error().message,
             Contains("line 2 can be read in two ways"));
}

TEST_CASE("a row keeps its key when the file is sorted or extended, and equal rows are counted") {
  const auto before = keys_in("first_name,city\nA,X\nB,Y\nA,X\n");
  CHECK(std::set(before.begin(), before.end()).size() == 3);
  CHECK(std::ranges::includes(keys_in("city,first_name\nY,B\nZ,C\nX,A\nX,A\nX,A\n"), before));
  CHECK(keys_in("first_name,city\nAB,C\n") != keys_in("first_name,city\nA,BC\n"));
}

TEST_CASE("a results file of this format opens whole") {
  const Rows rows = must(read_rows("first_name,city\nA,X\n", names));
  const Results results = must(Results::read(
      "first_name;city;state;time;confirmation;key\r\nA;X;Done;;;r6101-4c26b35d40fccce4-1\r\n", names));
  CHECK(results.state_of(rows.rows[0]) == RowState::done);
  CHECK_THAT(Results::read(results.text(), {"city"}).error().message, Contains("other values"));
  CHECK_THAT(Results::read(clean, names).error().message, Contains("not a results file"));
}

TEST_CASE("no cell of a results file can be a formula, and every cell is read back as it was") {
  CHECK(rc::check([] {
    const auto text = rc::gen::container<std::string>(
        rc::gen::element('=', '+', '-', '@', '\t', '\'', '"', ',', ';', ' ', '\n', 'a'));
    const Row row{1, {*text, *text}, {}, key_prefix(names) + "1"};
    Results results;
    results.set({"=first", "state"}, row, RowState::uncertain, "now", *text);
    const auto records = read_csv(results.text(), ',').value();
    for (const Record& record : records) {
      for (const std::string& cell : record.cells) RC_ASSERT(cell.find_first_of("=+-@\t\r") != 0U);
    }
    const Results again = Results::read(results.text(), names).value();
    RC_ASSERT(again.text() == results.text());
    RC_ASSERT(again.state_of(row) == RowState::uncertain);
  }));
}

}  // namespace offstage::test
