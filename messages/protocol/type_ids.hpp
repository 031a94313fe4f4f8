#pragma once

#include <caf/type_id.hpp>

#include "messages/protocol/cluster.hpp"

// Only the messages that cross between nodes have IDs. The first is the CMake option OFFSTAGE_FIRST_TYPE_ID.

CAF_BEGIN_TYPE_ID_BLOCK(offstage, OFFSTAGE_FIRST_TYPE_ID)

CAF_ADD_TYPE_ID(offstage, (::offstage::wire::Hello))
CAF_ADD_TYPE_ID(offstage, (::offstage::wire::Welcome))
CAF_ADD_TYPE_ID(offstage, (::offstage::wire::Vacancy))
CAF_ADD_TYPE_ID(offstage, (::offstage::wire::Parcel))

CAF_END_TYPE_ID_BLOCK(offstage)  // NOLINT(readability-identifier-naming): CAF makes a class of the name
