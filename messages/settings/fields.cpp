#include "messages/settings/fields.hpp"

namespace offstage::settings {
namespace {

constexpr int week_seconds = 7 * 24 * 3600;

Number number(int& value, int least, int most) {
  return {least, most, [&value] { return value; }, [&value](int given) { value = given; }};
}

Number seconds(std::chrono::seconds& value) {
  return {1, week_seconds, [&value] { return static_cast<int>(value.count()); },
          [&value](int given) { value = std::chrono::seconds{given}; }};
}

template <class E>
Choice choice(E& value) {
  return {enum_names<E>, [&value] { return static_cast<std::size_t>(value); },
          [&value](std::size_t index) { value = static_cast<E>(index); }};
}

}  // namespace

std::vector<Field> fields_of(Settings& settings) {
  auto& [permissions, policy, agents, secrets, model, privacy, limits, desktop, browser, preview, console,
         cluster, own, remote] = settings;
  std::vector<Field> fields{
      {{"permissions", "accessibility"}, &permissions.accessibility},
      {{"permissions", "screen_recording"}, &permissions.screen_recording},
      {{"policy", "preset"}, choice(policy.preset)},
      {{"policy", "allowed_apps"}, &policy.allowed_apps},
      {{"policy", "blocked_apps"}, &policy.blocked_apps},
      {{"policy", "allowed_sites"}, &policy.allowed_sites},
      {{"policy", "blocked_sites"}, &policy.blocked_sites},
      {{"model", "api"}, choice(model.api)},
      {{"model", "url"}, &model.url},
      {{"model", "name"}, &model.name},
      {{"model", "key_env"}, &model.key_env},
      {{"model", "key_file"}, &model.key_file},
      {{"model", "local"}, &model.local},
      {{"privacy", "cloud_vision"}, choice(privacy.cloud_vision)},
      {{"privacy", "filter"}, &privacy.filter},
      {{"limits", "sessions"}, number(limits.sessions, 1, 256)},
      {{"limits", "steps"}, number(limits.steps, 1, 10000)},
      {{"limits", "active_seconds"}, seconds(limits.active)},
      {{"limits", "total_seconds"}, seconds(limits.total)},
      {{"desktop", "mode"}, choice(desktop.mode)},
      {{"browser", "executable"}, &browser.executable},
      {{"browser", "clean_up"}, &browser.clean_up},
      {{"preview", "bar"}, &preview.bar},
      {{"preview", "auto_show"}, &preview.auto_show},
      {{"preview", "size"}, choice(preview.size)},
      {{"console", "port"}, number(console.port, 0, 65535)},
      {{"cluster", "apps"}, &cluster.apps},
  };
  for (auto& [name, preset] : policy.apps) fields.push_back({{"policy", "apps", name}, choice(preset)});
  for (auto& [name, agent] : agents) {
    fields.push_back({{"agents", name, "computer_use"}, &agent.computer_use});
    fields.push_back({{"agents", name, "ceiling"}, choice(agent.ceiling)});
    fields.push_back({{"agents", name, "screen_context"}, &agent.screen_context});
    fields.push_back({{"agents", name, "local"}, &agent.local});
    fields.push_back({{"agents", name, "profile"}, &agent.profile});
  }
  for (auto& [name, secret] : secrets) {
    fields.push_back({{"secrets", name, "env"}, &secret.env});
    fields.push_back({{"secrets", name, "file"}, &secret.file});
    fields.push_back({{"secrets", name, "for"}, &secret.bound_to});
  }
  return fields;
}

void make_room_for(const Key& key, Settings& settings) {
  if (key.size() >= 2 && key[0] == "agents") settings.agents.try_emplace(key[1]);
  if (key.size() >= 2 && key[0] == "secrets") settings.secrets.try_emplace(key[1]);
  if (key.size() == 3 && key[0] == "policy" && key[1] == "apps") settings.policy.apps.try_emplace(key[2]);
}

}  // namespace offstage::settings
