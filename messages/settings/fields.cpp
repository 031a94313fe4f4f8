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
      {{"permissions", "accessibility"},
       &permissions.accessibility,
       "Read and operate windows on your own desktop."},
      {{"permissions", "screen_recording"},
       &permissions.screen_recording,
       "Read the pixels of windows on your own desktop."},
      {{"policy", "preset"}, choice(policy.preset), "Which effects go ahead, ask you, or are blocked."},
      {{"policy", "allowed_apps"},
       &policy.allowed_apps,
       "If it is not empty, the only applications that may be used."},
      {{"policy", "blocked_apps"},
       &policy.blocked_apps,
       "Applications that are never opened, read or controlled."},
      {{"policy", "allowed_sites"},
       &policy.allowed_sites,
       "If it is not empty, the only sites that may be loaded."},
      {{"policy", "blocked_sites"}, &policy.blocked_sites, "Sites that are never loaded or read."},
      {{"model", "api"}, choice(model.api), "The API that the worker speaks."},
      {{"model", "url"}, &model.url, "The model's server; if empty, the provider's own."},
      {{"model", "name"}, &model.name, "The model's name on that server."},
      {{"model", "key_env"}, &model.key_env, "The variable that holds the key."},
      {{"model", "key_file"}, &model.key_file, "The file that holds the key."},
      {{"model", "local"}, &model.local, "The model runs on this machine, so nothing is filtered for it."},
      {{"privacy", "cloud_vision"},
       choice(privacy.cloud_vision),
       "Whether a cloud model gets private pixels."},
      {{"privacy", "filter"},
       &privacy.filter,
       "Keep card numbers, IBANs, keys and tokens from a cloud model."},
      {{"limits", "sessions"}, number(limits.sessions, 1, 256), "How many sessions run at once."},
      {{"limits", "steps"}, number(limits.steps, 1, 10000), "The most tool calls in one task."},
      {{"limits", "active_seconds"}, seconds(limits.active), "The longest that a task may work."},
      {{"limits", "total_seconds"}, seconds(limits.total), "The same, with its waits for approval."},
      {{"desktop", "mode"},
       choice(desktop.mode),
       "In the foreground, the agent raises its window and uses the real pointer."},
      {{"browser", "executable"},
       &browser.executable,
       "The agent's browser; if empty, the first that is installed."},
      {{"browser", "clean_up"},
       &browser.clean_up,
       "Close a session's tabs when it ends, and not when it is dismissed."},
      {{"preview", "bar"}, &preview.bar, "Show a card for each session at the edge of the screen."},
      {{"preview", "auto_show"}, &preview.auto_show, "Open the preview when a session starts."},
      {{"preview", "size"}, choice(preview.size), "The preview's size."},
      {{"console", "port"},
       number(console.port, 0, 65535),
       "The console's port on loopback; 0 takes a free one."},
      {{"cluster", "apps"}, &cluster.apps, "The applications that another node's sessions may open here."},
  };
  for (auto& [name, preset] : policy.apps)
    fields.push_back(
        {{"policy", "apps", name}, choice(preset), "A stricter preset for one application or site."});
  for (auto& [name, agent] : agents) {
    fields.push_back({{"agents", name, "computer_use"},
                      &agent.computer_use,
                      "The agent may use the tools. It is true for the agent named default."});
    fields.push_back(
        {{"agents", name, "ceiling"}, choice(agent.ceiling), "The loosest preset that the agent can get."});
    fields.push_back({{"agents", name, "screen_context"},
                      &agent.screen_context,
                      "The agent may ask what you are working in."});
    fields.push_back({{"agents", name, "local"}, &agent.local, "The agent's model runs on this machine."});
    fields.push_back({{"agents", name, "profile"},
                      &agent.profile,
                      "The browser profile that keeps its logins; if empty, a throwaway one."});
  }
  for (auto& [name, secret] : secrets) {
    fields.push_back({{"secrets", name, "env"}, &secret.env, "The variable that holds the secret."});
    fields.push_back({{"secrets", name, "file"}, &secret.file, "The file that holds the secret."});
    fields.push_back(
        {{"secrets", name, "for"}, &secret.bound_to, "The hosts and applications in which it may be typed."});
  }
  return fields;
}

void make_room_for(const Key& key, Settings& settings) {
  if (key.size() >= 2 && key[0] == "agents") settings.agents.try_emplace(key[1]);
  if (key.size() >= 2 && key[0] == "secrets") settings.secrets.try_emplace(key[1]);
  if (key.size() == 3 && key[0] == "policy" && key[1] == "apps") settings.policy.apps.try_emplace(key[2]);
}

}  // namespace offstage::settings
