#pragma once

#include "tests/support/catch.hpp"
#include "tests/support/offstage.hpp"
#include "tests/support/site.hpp"

namespace offstage::test {

using Records = std::vector<std::string>;

/// A site, and an Offstage that visits it. A page reports what happened to it with `record(text)`.
struct Web {
  explicit Web(std::string_view settings = Offstage::autonomous) : offstage{settings} {}

  /// Reports are synchronous, so they keep their order and are made by the time an action returns.
  static constexpr auto recorder = R"(<script>function record(text) {
    const request = new XMLHttpRequest(); request.open("POST", "/record", false); request.send(String(text)); }</script>)";

  std::string page(const std::string& path, const std::string& html) {
    return site.page(path, recorder + html);
  }

  Json visit(const std::string& url, const std::string& session = "cli") {
    return offstage.must_call("open_urls", {{"urls", Json::array({url})}}, session);
  }

  /// Opens a page, and gives its first view.
  std::string open(const std::string& html) { return visit(page("/", html))["text"]; }

  /// The text of an action's result, whatever its outcome.
  std::string perform(const Json& arguments) { return offstage.call("perform", arguments)["text"]; }
  std::string click(const std::string& name) { return perform({{"action", "click"}, {"name", name}}); }
  std::string act(const std::string& action, const std::string& name, const std::string& text) {
    return perform({{"action", action}, {"name", name}, {"text", text}});
  }

  std::string text_of(const std::string& tool, const Json& arguments = Json::object(),
                      const std::string& session = "cli") {
    return offstage.must_call(tool, arguments, session)["text"];
  }

  /// The ref of the first element with this name.
  std::string ref_of(const std::string& name) {
    const Json read = offstage.must_call("read_screen_ax");
    for (const Json& node : read["nodes"]) {
      if (node["name"] == name) return node["ref"];
    }
    FAIL("no element is called " << name << " in " << read["text"]);
    return {};
  }

  Site site;
  Offstage offstage;
};

/// The first path in quotes in a result.
inline std::string path_in(const std::string& text) {
  const auto start = text.find("\"/") + 1;
  return text.substr(start, text.find('"', start) - start);
}

}  // namespace offstage::test
