#pragma once

#include <span>

namespace offstage::guardian {

/// Runs a program, and on SIGTERM ends it with all that it has started, however far they have detached
/// themselves. It then removes `folder`, unless that is empty. When the program ends, its wait status is
/// written as a line to descriptor 4.
int run(const char* folder, std::span<char*> command);

/// If `OFFSTAGE_CONFINED_TO` names a folder, makes that the home of this process and all that it starts. They
/// can then use no other files but the display's and, for reading, the system's. False if Linux cannot do so.
bool confine_if_asked();

/// Keeps the X connection on descriptor 3 open until descriptor 0 closes. The server drops the unread
/// requests of a client that has gone, which would cut a batch of input in half. Each packet on descriptor 0
/// is a byte and then the requests to send at the end, in place of the earlier ones.
int hold();

}  // namespace offstage::guardian
