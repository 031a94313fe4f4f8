#include <mutex>

#include "apps/daemon/operations.hpp"
#include "apps/daemon/views.hpp"
#include "apps/daemon/whole_number.hpp"
#include "messages/text/text.hpp"
#include "messages/wire/hand.hpp"
#include "platform/image/codec.hpp"

namespace offstage::daemon {
namespace {

constexpr int smallest_view = 64;
constexpr int largest_view = 4096;
constexpr std::size_t history_length = 200;

/// Holds the newest frame that a connection has yet to write, so that a slow viewer misses the older ones.
class FrameSlot {
 public:
  /// True if the slot was empty.
  bool put(std::shared_ptr<const Picture> picture) {
    const std::scoped_lock lock{mutex_};
    return std::exchange(picture_, std::move(picture)) == nullptr;
  }

  std::shared_ptr<const Picture> take() {
    const std::scoped_lock lock{mutex_};
    return std::exchange(picture_, nullptr);
  }

 private:
  std::mutex mutex_;
  std::shared_ptr<const Picture> picture_;
};

/// Base64 needs no escaping, so the JSON library is spared a look at each byte of the image.
std::string frame_line(const SessionId& session, const Picture& picture) {
  const auto [x, y, width, height] = picture.area;
  const Json data{{"session", session.text}, {"area", {x, y, width, height}}, {"notice", picture.notice}};
  std::string line = json_line({{"event", "frame"}, {"data", data}});
  return line.insert(line.rfind("}}"), R"(,"jpeg":")" + image::base64(picture.image.bytes) + '"');
}

/// Finds the request's session, and calls `then` with it.
template <class Then>
void reach(Peer& peer, int id, const Json& request, const Then& then) {
  request_then(peer.self, peer.engine.supervisor, msg::Reach{request.at("session")},
               [&peer, id, then](const Result<OpenedSession>& session) {
                 if (session) return then(*session);
                 peer.cancellers.erase(id);
                 peer.answer(id, failure(session));
               });
}

template <Request M, class ToJson>
Result<> ask_session(Peer& peer, int id, const Json& request, const M& message, const ToJson& to_json) {
  reach(peer, id, request, [&peer, id, message, to_json](const OpenedSession& session) {
    peer.relay(id, session.actor, message, to_json);
  });
  return {};
}

}  // namespace

Result<> watch(Peer& peer, int id, const Json& request) {
  TRY(const int wanted, whole_number(request.at("size"), "size"));
  const int size = std::clamp(wanted, smallest_view, largest_view);
  const std::stop_source gone;
  reach(peer, id, request, [&peer, size, token = gone.get_token()](const OpenedSession& session) {
    const auto show = [connection = peer.self->address(), watched = session.id,
                       slot = std::make_shared<FrameSlot>()](std::shared_ptr<const Picture> picture) {
      const auto alive = caf::actor_cast<ConnectionActor>(connection);
      if (alive && slot->put(std::move(picture)))
        caf::anon_send(alive, Produce{[watched, slot] { return frame_line(watched, *slot->take()); }});
    };
    peer.self->send(session.actor, msg::Watch{{size, token, show}});
  });
  if (const auto earlier = peer.cancellers.extract(id)) earlier.mapped()();
  peer.cancellers[id] = [gone] { gone.request_stop(); };
  return {};
}

Result<> take_over(Peer& peer, int id, const Json& request) {
  return ask_session(peer, id, request, msg::TakeOver{request.value("taken", true)},
                     [] { return Json::object(); });
}

Result<> by_hand(Peer& peer, int id, const Json& request) {
  msg::ByHand message{.tab = request.value("tab", "")};
  for (const Json& input : request.at("inputs")) {
    TRY(auto decoded, decode_hand_input(input));
    message.inputs.push_back(std::move(decoded));
  }
  return ask_session(peer, id, request, message, [](const HandView& view) {
    return Json{{"tabs", encode(view.tabs)}, {"prompt", view.prompt ? encode_prompt(*view.prompt) : Json{}}};
  });
}

Result<> list_controls(Peer& peer, int id, const Json& request) {
  return ask_session(peer, id, request, msg::ListControls{}, [](const std::vector<Element>& elements) {
    Json controls = Json::array();
    for (const Element& element : elements) {
      const auto [x, y, width, height] = element.box;
      controls.push_back(
          {{"role", name_of(element.role)}, {"name", element.name}, {"box", {x, y, width, height}}});
    }
    return Json{{"controls", std::move(controls)}};
  });
}

Result<> show_evidence(Peer& peer, int id, const Json& request) {
  const std::string name = request.at("kind");
  const auto kind = parse_enum<EvidenceKind>(name);
  if (!kind) return fail(ErrorCode::bad_request, "{} is not a kind of evidence", quote(name));
  return ask_session(peer, id, request, msg::ShowEvidence{*kind},
                     [](const std::vector<std::string>& lines) { return Json{{"lines", lines}}; });
}

Result<> history(Peer& peer, int id, const Json& /*request*/) {
  Json sessions = Json::array();
  for (const auto& [session, name, written] : peer.engine.ports->store->list_journals(history_length)) {
    sessions.push_back({{"id", session.text},
                        {"name", name},
                        {"time_ms", std::chrono::floor<Duration>(written.time_since_epoch()).count()}});
  }
  peer.answer(id, Json{{"sessions", std::move(sessions)}});
  return {};
}

Result<> show_preview(Peer& peer, int id, const Json& request) {
  ENSURE(peer.engine.views->require_bar(peer.caller.environment));
  reach(peer, id, request, [&peer, id](const OpenedSession& session) {
    peer.self->send(peer.engine.supervisor, msg::Publish{{{}, PreviewWanted{session.id}}});
    peer.answer(id, Json::object());
  });
  return {};
}

Result<> console_address(Peer& peer, int id, const Json& /*request*/) {
  TRY(const std::string address, peer.engine.views->console_address());
  peer.answer(id, Json{{"url", address}});
  return {};
}

}  // namespace offstage::daemon
