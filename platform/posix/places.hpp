#pragma once

#include "messages/model/environment.hpp"
#include "platform/posix/files.hpp"

namespace offstage::posix {

/// Where Offstage keeps its files: in the XDG directories, or all under `OFFSTAGE_HOME`.
struct Places {
  Path config_file;
  /// Journals, downloads, browser profiles and the daemon's log.
  Path state;
  /// The socket, and what lives no longer than the daemon. Its path is short, and depends only on the user,
  /// because MCP hosts strip the environment.
  Path runtime;

  static Places of(const Environment& environment);

  /// It holds a folder for each session.
  Path downloads() const { return state / "downloads"; }
  Path socket() const { return runtime / "socket"; }
};

}  // namespace offstage::posix
