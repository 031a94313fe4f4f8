#include <fstream>
#include <map>
#include <set>

#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

namespace offstage::test {
namespace {

namespace fs = std::filesystem;

/// The first two parts of a path, such as `platform/x11`.
std::string area_of(const std::string& path) { return path.substr(0, path.find('/', path.find('/') + 1)); }

bool may_include(const std::string& file, const std::string& header) {
  const std::string from = area_of(file);
  const std::string to = area_of(header);
  const bool sees_caf = header.starts_with("caf/") || to == "messages/protocol";
  const bool pure = to.starts_with("messages/") && !sees_caf;
  const bool own = to.starts_with("messages/") || to.starts_with("platform/") || to.starts_with("actors/") ||
                   to.starts_with("apps/");
  if (header.starts_with("tests/")) return false;
  if (!own && !sees_caf) return true;
  if (from.starts_with("messages/")) return pure || (from == "messages/protocol" && sees_caf);
  if (from.starts_with("actors/"))
    return pure || sees_caf || to.starts_with("actors/") || to == "platform/ports";
  if (from == "platform/ports") return pure || to == from;
  if (from.starts_with("platform/")) {
    const bool for_all = to == "platform/ports" || to == "platform/posix" || to == "platform/image";
    return pure || for_all || to == from ||
           (from == "platform/desktop" &&
            (to == "platform/x11" || to == "platform/atspi" || to == "platform/ocr"));
  }
  const bool thin = from == "apps/cli" || from == "apps/client";
  return !thin ||
         (!sees_caf && !to.starts_with("actors/") && to != "platform/desktop" && to != "platform/browser");
}

}  // namespace

TEST_CASE("the rule for layers refuses an include that points the wrong way") {
  CHECK(!may_include("messages/tree/diff.cpp", "caf/actor.hpp"));
  CHECK(!may_include("messages/tree/diff.cpp", "platform/ports/surface.hpp"));
  CHECK(!may_include("actors/session.cpp", "platform/posix/fd.hpp"));
  CHECK(!may_include("platform/browser/tab.cpp", "platform/x11/connection.hpp"));
  CHECK(!may_include("platform/posix/fd.cpp", "messages/protocol/crew.hpp"));
  CHECK(!may_include("apps/cli/main.cpp", "actors/supervisor.hpp"));
}

TEST_CASE("no include points the wrong way") {
  int includes = 0;
  for (const char* layer : {"messages", "platform", "actors", "apps"}) {
    for (const auto& entry : fs::recursive_directory_iterator{source_dir() / layer}) {
      const std::string file = entry.path().lexically_relative(source_dir());
      std::ifstream lines{entry.path()};
      for (std::string line; file.ends_with("pp") && std::getline(lines, line);) {
        if (!line.starts_with("#include ")) continue;
        const std::string header = line.substr(10, line.find_first_of("\">", 10) - 10);
        if (!may_include(file, header)) FAIL_CHECK(file << " includes " << header);
        ++includes;
      }
    }
  }
  CHECK(includes > 100);
}

}  // namespace offstage::test
