#include "apps/client/request_text.hpp"

#include "messages/text/text.hpp"

namespace offstage::client {

std::string request_text(const Json& request) {
  std::string text =
      fmt::format("Request {} from session {}", request.value("id", ""), request.value("session", ""));
  const auto row = [&text](std::string_view heading, const std::string& value) {
    if (!value.empty() && value != "\"\"") text += fmt::format("\n  {:<12} {}", heading, value);
  };
  const auto quoted = [&request](const char* field) {
    return quote(request.value(field, ""), std::string::npos);
  };
  row("action", request.value("action", ""));
  row("element", request.value("element", ""));
  row("text", quoted("text"));
  row("intent", quoted("intent"));
  for (const Json& step : request.value("steps", Json::array())) row("and then", step.get<std::string>());
  row("application", quoted("app"));
  row("window", quoted("title"));
  row("address", quoted("url"));
  row("account", quoted("account"));
  if (request.value("picture", false))
    row("picture", fmt::format("offstage picture {} FILE", request.value("id", "")));
  row("effect", fmt::format("{}, because {}", request.value("effect", ""), request.value("why", "")));
  return text;
}

}  // namespace offstage::client
