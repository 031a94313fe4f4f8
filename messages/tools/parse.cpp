#include "messages/tools/parse.hpp"

#include <map>

#include <nlohmann/json.hpp>

#include "messages/policy/secret_text.hpp"
#include "messages/text/text.hpp"
#include "messages/tools/parse_action.hpp"
#include "messages/tools/validate.hpp"

namespace offstage::tool {
namespace {

using Texts = std::vector<std::string>;

constexpr double seconds_for_text = 10;
constexpr double seconds_for_nothing = 1;

Result<std::optional<WindowName>> window_in(const Json& arguments) {
  if (arguments.value("windowID", "").empty()) return std::nullopt;
  return parse_window_name(arguments.value("windowID", ""));
}

Result<Call> list_windows(const Json& /*arguments*/) { return ListWindows{}; }

Result<Call> list_apps(const Json& arguments) { return ListApps{arguments.value("query", "")}; }

Result<Call> open_app(const Json& arguments) {
  return OpenApp{arguments.value("app", ""), arguments.value("files", Texts{}),
                 parse_enum<SurfaceKind>(arguments.value("surface", "private")).value()};
}

Result<Call> open_urls(const Json& arguments) {
  OpenUrls call;
  for (const std::string& text : arguments.value("urls", Texts{})) {
    TRY(call.urls.emplace_back(), parse_address("urls", text));
  }
  return call;
}

Result<Call> read(const Json& arguments) {
  Read call{.find = std::string{trim(arguments.value("find", ""))},
            .all = arguments.value("all", false),
            .page = arguments.value("page", 1)};
  TRY(call.window, window_in(arguments));
  TRY(call.ref, parse_ref(arguments));
  return call;
}

Result<Call> screenshot(const Json& arguments) {
  Screenshot call{.marks = arguments.value("marks", false), .screen = arguments.value("screen", false)};
  TRY(call.window, window_in(arguments));
  TRY(call.ref, parse_ref(arguments));
  if (call.screen && (call.ref || call.marks)) {
    return fail(ErrorCode::bad_request, "screen: cannot be combined with ref or marks");
  }
  return call;
}

Result<Call> perform(const Json& arguments) {
  TRY(Perform call, parse_action(arguments));
  TRY(call.window, window_in(arguments));
  return call;
}

Result<Call> wait(const Json& arguments) {
  Wait call{.text = std::string{trim(arguments.value("text", ""))}, .gone = arguments.value("gone", false)};
  if (call.gone && call.text.empty())
    return fail(ErrorCode::bad_request, "text: is missing, and gone needs it");
  const double seconds =
      arguments.value("seconds", call.text.empty() ? seconds_for_nothing : seconds_for_text);
  call.limit = std::chrono::round<Duration>(std::chrono::duration<double>{seconds});
  TRY(call.window, window_in(arguments));
  return call;
}

Result<Call> sequence(const Json& arguments) {
  Sequence call;
  TRY(call.window, window_in(arguments));
  for (Json step : arguments.at("steps")) {
    const Json action = step.value("action", Json{});
    const bool own_tool = action == "scroll" || action == "wait";
    if (own_tool) step.erase("action");
    auto parsed = parse(own_tool ? action.get<std::string>() : "perform", step);
    if (!parsed)
      return fail(ErrorCode::bad_request, "step {}: {}", call.steps.size() + 1, parsed.error().message);
    if (auto* waiting = std::get_if<Wait>(&*parsed)) {
      call.steps.emplace_back(std::move(*waiting));
    } else {
      call.steps.emplace_back(std::get<Perform>(std::move(*parsed)));
    }
  }
  return call;
}

Result<Call> evidence(const Json& arguments) {
  return Evidence{parse_enum<EvidenceKind>(arguments.value("kind", "")).value(), arguments.value("find", ""),
                  arguments.value("page", 1)};
}

Result<Call> run_script(const Json& arguments) {
  RunScript call{.script = std::string{trim(arguments.value("script", ""))},
                 .intent = std::string{trim(arguments.value("intent", ""))},
                 .find = arguments.value("find", ""),
                 .page = arguments.value("page", 1)};
  if (!call.script.empty() && call.intent.empty())
    return fail(ErrorCode::bad_request,
                "intent: is missing. Say what the script is for, as the person will review it");
  ENSURE(check_unmarked("script", call.script));
  TRY(call.window, window_in(arguments));
  return call;
}

Result<Call> screen_context(const Json& /*arguments*/) { return ScreenContext{}; }

/// Takes arguments as models write them: null for what they leave out, and a bare `true` or number as a text.
Json tidied(const Json& arguments) {
  Json tidy = Json::object();
  for (const auto& [name, value] : arguments.items()) {
    const bool bare_text = name == "text" && (value.is_boolean() || value.is_number_integer());
    if (!value.is_null()) tidy[name] = bare_text ? Json(value.dump()) : value;
  }
  return tidy;
}

}  // namespace

Result<Call> parse(std::string_view name, const Json& arguments) {
  static const std::map<std::string_view, Result<Call> (*)(const Json&)> parsers{
      {"list_windows", list_windows},
      {"list_apps", list_apps},
      {"open_app", open_app},
      {"open_urls", open_urls},
      {"read_screen_ax", read},
      {"screenshot", screenshot},
      {"perform", perform},
      {"scroll", perform},
      {"perform_sequence", sequence},
      {"wait", wait},
      {"evidence", evidence},
      {"run_script", run_script},
      {"screen_context", screen_context}};
  TRY(const Spec* spec, find_spec(name));
  if (name == task_tool) return fail(ErrorCode::bad_request, "{} cannot be a step of a task", name);
  if (!arguments.is_object() && !arguments.is_null()) {
    return fail(ErrorCode::bad_request, "the arguments must be a JSON object");
  }
  const Json tidy = tidied(arguments);
  ENSURE(validate(*spec, tidy));
  return parsers.at(name)(tidy);
}

Result<WindowName> parse_window_name(std::string_view text) {
  const auto slash = text.find('/');
  const std::string_view process = trim(text.substr(0, slash));
  const auto pid = process == "*" ? 0 : parse_number<int>(process);
  if (!pid || slash == std::string_view::npos) {
    return fail(ErrorCode::bad_request,
                "windowID: {} is not pid/number or pid/title. Leave it out, or take one from list_windows",
                quote(text));
  }
  return WindowName{*pid, std::string{trim(text.substr(slash + 1))}};
}

}  // namespace offstage::tool
