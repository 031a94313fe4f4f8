#pragma once

#include <functional>
#include <string>
#include <vector>

#include "messages/model/approval.hpp"
#include "messages/model/deadline.hpp"
#include "messages/model/environment.hpp"
#include "messages/model/text_line.hpp"

namespace offstage {

/// Finds the text in a `bgrx` image. It blocks.
using Ocr = std::function<Result<std::vector<TextLine>>(const Image&, const Environment&, const Deadline&)>;

/// What the policy needs of the outside world. Each is called from several threads. The defaults are those of
/// a machine with no files.
struct PolicyPorts {
  /// An absolute path with its links and dots resolved, as far as it exists.
  std::function<std::string(const std::string&)> real_path = [](const std::string& path) { return path; };
  /// The content of a secret's file.
  std::function<Result<std::string>(const std::string&)> read_file =
      [](const std::string& /*path*/) -> Result<std::string> {
    return fail(ErrorCode::unavailable, "files cannot be read here");
  };
  /// The approvals that were given for always.
  std::function<std::vector<StandingApproval>()> load_standing = [] {
    return std::vector<StandingApproval>{};
  };
  std::function<Result<>(const std::vector<StandingApproval>&)> save_standing =
      [](const std::vector<StandingApproval>& /*approvals*/) { return Result<>{}; };
  Ocr ocr = [](const Image& /*image*/, const Environment& /*environment*/,
               const Deadline& /*deadline*/) -> Result<std::vector<TextLine>> {
    return fail(ErrorCode::unavailable, "there is no text recognition here");
  };
};

}  // namespace offstage
