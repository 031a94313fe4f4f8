#include "messages/policy/remote.hpp"

#include <algorithm>

#include "messages/model/overloaded.hpp"
#include "messages/policy/address.hpp"
#include "messages/policy/rules.hpp"
#include "messages/text/fold.hpp"

namespace offstage {
namespace {

CloudVision stricter(CloudVision one, CloudVision other) {
  using enum CloudVision;
  if (one == other || other == on) return one;
  if (one == on) return other;
  // No setting both asks and masks.
  const auto masks = [](CloudVision vision) { return vision == mask_all || vision == mask_sensitive; };
  return masks(one) && masks(other) ? mask_all : off;
}

tl::unexpected<Error> host_only(std::string_view what) {
  return fail(ErrorCode::blocked, "{} cannot be used on another node. Run this without --node.", what);
}

Result<> check_action(const Action& action) {
  if (!action.secrets.empty()) return host_only("secrets");
  const bool moves = action.text == "back" || action.text == "forward" || action.text == "reload";
  if (action.verb > Verb::scroll || !action.by_hand.empty() ||
      (action.verb == Verb::navigate && !moves && !is_web_address(action.text))) {
    return host_only("that action");
  }
  return {};
}

}  // namespace

Terms terms_for(const Settings& settings, const Caller& caller) {
  Terms terms{settings.policy, settings.agents.at(caller.agent).ceiling, settings.privacy,
              !is_cloud(settings, caller)};
  terms.policy.preset = caller.preset.value_or(terms.policy.preset);
  return terms;
}

Settings confined(Settings host, const Terms& terms, std::string folder) {
  const AgentSettings usual = host.agents["default"];
  host.agents = {{"default", {.computer_use = usual.computer_use, .ceiling = usual.ceiling}}};
  host.permissions = {};
  host.secrets.clear();
  host.privacy = {stricter(host.privacy.cloud_vision, terms.privacy.cloud_vision),
                  host.privacy.filter || terms.privacy.filter};
  host.browser.clean_up = true;
  host.remote = {terms.policy, terms.ceiling, std::move(folder)};
  return host;
}

Result<> check_remote_call(const tool::Call& call) {
  const Overloaded check{
      [](const tool::RunScript& /*script*/) -> Result<> { return host_only("scripts"); },
      [](const tool::ScreenContext& /*glance*/) -> Result<> { return host_only("the screen context"); },
      [](const tool::OpenApp& open) -> Result<> {
        return open.surface == SurfaceKind::private_ ? Result<>{} : host_only("the person's desktop");
      },
      [](const tool::OpenUrls& open) -> Result<> {
        return std::ranges::all_of(open.urls, is_web_address) ? Result<>{} : host_only("that address");
      },
      [](const tool::Perform& perform) { return check_action(perform.action); },
      [](const tool::Sequence& sequence) -> Result<> {
        for (const auto& step : sequence.steps) {
          if (const auto* perform = std::get_if<tool::Perform>(&step)) ENSURE(check_action(perform->action));
        }
        return {};
      },
      [](const auto& /*reading*/) { return Result<>{}; }};
  return std::visit(check, call);
}

Environment confined(const Environment& host, const std::string& folder) {
  constexpr auto kept = std::to_array<std::string_view>(
      {"PATH", "HOME", "USER", "LANG", "LANGUAGE", "TZ", "XDG_DATA_DIRS", "XDG_DATA_HOME"});
  Environment environment{host.variables, folder};
  std::erase_if(environment.variables, [&kept](const auto& variable) {
    const std::string& name = variable.first;
    return std::ranges::find(kept, name) == kept.end() && !name.starts_with("LC_") &&
           !lower_case(name).ends_with("_proxy");
  });
  environment.variables[confinement_variable] = folder;
  return environment;
}

}  // namespace offstage
