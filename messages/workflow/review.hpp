#pragma once

#include <set>
#include <string>
#include <vector>

#include "messages/model/approval.hpp"

namespace offstage {

/// A workflow, as the person is asked about it.
struct Review {
  /// What a lasting approval of it allows. Its place changes with the file's content and with what it opens.
  Grant grant;
  std::string goal;
  /// Each is already quoted.
  std::vector<std::string> steps;
  /// The applications and sites that it opens.
  std::set<std::string> places;
};

}  // namespace offstage
