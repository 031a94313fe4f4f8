#pragma once

#include <memory>

#include "platform/ports/ledger.hpp"
#include "platform/posix/files.hpp"

namespace offstage::store {

/// Fails with `busy` while another batch has the file.
Result<std::shared_ptr<Ledger>> open_ledger(const posix::Path& file);

}  // namespace offstage::store
