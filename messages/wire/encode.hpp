#pragma once

#include "messages/model/event.hpp"
#include "messages/model/outcome.hpp"
#include "messages/wire/json.hpp"

// The JSON that the socket carries, `--json` prints and the journals hold.

namespace offstage {

Json encode(const Error& error);
Json encode(const Window& window);
Json encode(const SessionInfo& session);
Json encode(const ApprovalRequest& request);
Json encode(const StandingApproval& approval);
Json encode(const FeedEntry& entry);

/// `{"event": NAME, "data": …}`
Json encode(const Event& event);

/// All but the image's bytes.
Json encode(const ToolResult& result);

template <class T>
Json encode(const std::vector<T>& values) {
  Json list = Json::array();
  for (const T& value : values) list.push_back(encode(value));
  return list;
}

Error decode_error(const Json& json);
Result<FeedEntry> decode_feed_entry(const Json& json);

}  // namespace offstage
