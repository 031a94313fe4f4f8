#include "messages/protocol/session.hpp"

#include <caf/make_message.hpp>
#include <caf/message.hpp>
#include <caf/send.hpp>

namespace offstage {
namespace {

constexpr caf::atom_value category = caf::atom("offstage");

}  // namespace

caf::error exit_reason(const Ending& ending) {
  // Code 0 would mean no error.
  return {static_cast<std::uint8_t>(static_cast<int>(ending.state) + 1), category,
          caf::make_message(ending.why, ending.lost, ending.unsaved_work)};
}

void send_exit(const SessionActor& session, const Ending& ending) {
  caf::anon_send<caf::message_priority::high>(caf::actor_cast<caf::actor>(session),
                                              caf::exit_msg{nullptr, exit_reason(ending)});
}

Ending ending_of(const caf::error& reason) {
  if (!reason || reason.category() != category) {
    return {SessionState::needs_attention, "a part of it failed: " + caf::to_string(reason)};
  }
  return {static_cast<SessionState>(reason.code() - 1), reason.context().get_as<std::string>(0),
          reason.context().get_as<bool>(1), reason.context().get_as<bool>(2)};
}

}  // namespace offstage
