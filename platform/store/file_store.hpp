#pragma once

#include <memory>

#include "platform/ports/store.hpp"
#include "platform/posix/files.hpp"

namespace offstage::store {

/// Keeps each journal as JSON lines in `state/journals/ID.jsonl`, after a first line that gives the format's
/// version and the session's name. Making the store removes all but the newest journals.
std::shared_ptr<Store> make_file_store(const posix::Path& state);

}  // namespace offstage::store
