#pragma once

#include <mutex>

#include "messages/workflow/csv.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/offstage.hpp"
#include "tests/support/site.hpp"

namespace offstage::test {

/// A site with a form that stores names. It stores "silent…" without saying so, and its form cannot send
/// "stuck…".
class Register {
 public:
  Register() {
    site.page("/", R"html(<html lang=en><title>Register</title><form method=post action=/add>
        <label>Name <input name=name oninput="save.disabled = value.startsWith('stuck')"></label>
        <label>PIN <input name=pin type=password></label><button id=save>Save</button></form>)html");
    site.serve("/add", [this](const Site::Request& request) -> Site::Response {
      const std::scoped_lock lock{mutex_};
      names_.push_back(request.fields.at("name"));
      if (names_.back().starts_with("silent")) return {"<html lang=en><p>Something went wrong"};
      return {fmt::format("<html lang=en><p role=status>Stored as receipt {}</p><a href=/>Another</a>",
                          1000 + names_.size())};
    });
  }

  std::vector<std::string> names() const {
    const std::scoped_lock lock{mutex_};
    return names_;
  }

  Json workflow(int seconds = 60) const {
    return {{"version", 1},
            {"goal", "Register a name"},
            {"values", {{"name", "Ada"}}},
            {"steps",
             {{{"tool", "open_urls"}, {"args", {{"urls", {site.url()}}}}},
              {{"tool", "perform"}, {"args", {{"action", "fill"}, {"name", "Name"}, {"text", "{{name}}"}}}},
              {{"tool", "perform"},
               {"args", {{"action", "click"}, {"name", "Save"}}},
               {"expect", "Stored"},
               {"seconds", seconds}}}}};
  }

 private:
  mutable std::mutex mutex_;
  std::vector<std::string> names_;

 public:
  Site site;
};

/// The lines of a results file with one column of its own, without the header.
inline std::vector<Cells> results_in(const Offstage& offstage, const std::string& file = "rows.results.csv") {
  std::vector<Cells> lines;
  for (const Record& record : must(read_csv(offstage.read(file), ','))) {
    if (record.line > 1) lines.push_back(record.cells);
  }
  return lines;
}

}  // namespace offstage::test
