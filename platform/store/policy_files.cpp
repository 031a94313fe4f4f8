#include "platform/store/policy_files.hpp"

#include "messages/wire/encode.hpp"

namespace offstage::store {
namespace {

/// What cannot be read is not approved.
std::vector<StandingApproval> load(const posix::Path& file) {
  std::vector<StandingApproval> approvals;
  try {
    for (const Json& entry : posix::read_file(file).and_then(parse_json).value_or(Json::array())) {
      const auto kind = parse_enum<Grant::Kind>(entry.at("effect").get<std::string>());
      if (kind) approvals.push_back({ApprovalId{entry.at("id")}, {*kind, entry.at("place")}});
    }
  } catch (const Json::exception&) {
    return {};
  }
  return approvals;
}

}  // namespace

std::string real_path(const std::string& path) {
  std::error_code error;
  const posix::Path resolved = std::filesystem::weakly_canonical(path, error);
  return error ? posix::Path{path}.lexically_normal() : resolved;
}

PolicyPorts policy_files(const posix::Places& places) {
  const posix::Path file = places.state / "approvals.json";
  return {.real_path = real_path,
          .read_file = [](const std::string& path) { return posix::read_file(path); },
          .load_standing = [file] { return load(file); },
          .save_standing =
              [file](const std::vector<StandingApproval>& approvals) {
                return posix::replace_file(file, json_line(encode(approvals)));
              }};
}

}  // namespace offstage::store
