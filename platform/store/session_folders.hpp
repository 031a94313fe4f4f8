#pragma once

#include "messages/model/node.hpp"
#include "platform/posix/places.hpp"

// Each session has a folder, which takes its downloads and, on another's node, all its files.

namespace offstage::store {

/// Gives its resolved path.
Result<std::string> make_session_folder(const posix::Places& places, const SessionId& session);

/// Only plain files that lie directly in the folder and are not hidden can be listed or read.
Result<FilePart> read_session_folder(const posix::Places& places, const SessionId& session,
                                     const FileQuery& query);

}  // namespace offstage::store
