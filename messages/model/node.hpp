#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "messages/model/ids.hpp"

namespace offstage {

inline constexpr std::string_view this_node = "local";
inline constexpr std::string_view any_node = "any";
/// What a member calls the node that it has joined.
inline constexpr std::string_view coordinating_node = "coordinator";

/// Letters, digits, `-`, `_` and `.`, and none of the names above.
inline bool is_node_name(std::string_view name) {
  constexpr std::size_t longest = 63;
  const auto plain = [](unsigned char one) {
    return std::isalnum(one) != 0 || one == '-' || one == '_' || one == '.';
  };
  return !name.empty() && name.size() <= longest && std::ranges::all_of(name, plain) && name != this_node &&
         name != any_node && name != coordinating_node;
}

/// A session has one id on both its nodes. This mark keeps such ids apart from those of the host's own.
inline constexpr char remote_id_mark = 'r';

inline bool is_remote_id(const SessionId& id) {
  return id.text.starts_with(remote_id_mark) && is_node_name(id.text);
}

struct NodeInfo {
  std::string name;
  bool up = false;
  /// How many of this node's sessions it can run, and how many it does.
  int slots = 0;
  int sessions = 0;
  /// What keeps it down, or keeps others from reaching it.
  std::string problem;
};

/// Whether it names a file that lies directly in a folder and is not hidden.
inline bool is_plain_name(std::string_view name) {
  return !name.empty() && name.front() != '.' && name.find('/') == name.npos && name.find('\0') == name.npos;
}

/// A question about a session's folder.
struct FileQuery {
  /// Empty: list the files.
  std::string name;
  std::uint64_t offset = 0;
};

struct FilePart {
  struct Entry {
    std::string name;
    std::uint64_t size = 0;
  };

  std::vector<Entry> files;
  /// Empty at the file's end.
  std::string bytes;
};

}  // namespace offstage
