#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "messages/model/enum_names.hpp"

namespace offstage {

/// From the strictest to the loosest.
enum class Preset : std::uint8_t { read_only, cautious, balanced, trusted, autonomous };

template <>
inline constexpr auto enum_names<Preset> =
    std::to_array<std::string_view>({"read-only", "cautious", "balanced", "trusted", "autonomous"});

enum class CloudVision : std::uint8_t { ask, off, mask_all, mask_sensitive, on };
enum class DesktopMode : std::uint8_t { background, foreground };
enum class ModelApi : std::uint8_t { openai, anthropic };
enum class PreviewSize : std::uint8_t { small, large, custom };

struct AgentSettings {
  bool computer_use = false;
  Preset ceiling = Preset::autonomous;
  bool screen_context = false;
  bool local = false;
  std::string profile;
};

struct SecretSettings {
  std::string env;
  std::string file;
  /// The hosts and applications in which it may be typed.
  std::vector<std::string> bound_to;
};

/// Password managers, keyrings and authentication prompts.
std::vector<std::string> default_blocked_apps();

/// Offstage's own parts, which no tool may see or operate. Its programs are known by their names.
struct OwnParts {
  /// Resolved paths of files and folders.
  std::vector<std::string> paths;
  /// The folders among them that hold what agents have downloaded or asked for.
  std::vector<std::string> open_paths;
  /// The ports at which the daemon listens on this machine, such as the console's.
  std::vector<int> ports;
  /// The terminals that show an approval prompt.
  std::vector<int> pids;
};

/// `config.toml`, with its defaults.
struct Settings {
  struct Permissions {
    bool accessibility = false;
    bool screen_recording = false;
  } permissions;

  struct Policy {
    Preset preset = Preset::balanced;
    std::vector<std::string> allowed_apps;
    std::vector<std::string> blocked_apps = default_blocked_apps();
    std::vector<std::string> allowed_sites;
    std::vector<std::string> blocked_sites;
    std::map<std::string, Preset> apps;
  } policy;

  std::map<std::string, AgentSettings> agents{{"default", {.computer_use = true}}};
  std::map<std::string, SecretSettings> secrets;

  struct Model {
    ModelApi api = ModelApi::openai;
    std::string url;
    std::string name;
    std::string key_env;
    std::string key_file;
    bool local = false;
  } model;

  struct Privacy {
    CloudVision cloud_vision = CloudVision::ask;
    bool filter = true;
  } privacy;

  struct Limits {
    int sessions = 6;
    int steps = 24;
    std::chrono::seconds active{300};
    std::chrono::seconds total{600};
  } limits;

  struct Desktop {
    DesktopMode mode = DesktopMode::background;
  } desktop;

  struct Browser {
    std::string executable;
    bool clean_up = true;
  } browser;

  struct Preview {
    bool bar = true;
    bool auto_show = true;
    PreviewSize size = PreviewSize::small;
  } preview;

  struct Console {
    int port = 0;
  } console;

  struct Cluster {
    std::vector<std::string> apps;
  } cluster;

  /// Not from the file: the daemon adds it.
  OwnParts own;

  /// Not from the file: set for a session that another node drives. That node's policy holds as well.
  struct Remote {
    Policy policy;
    Preset ceiling;
    /// The resolved path of the only folder whose files the session may use.
    std::string folder;
  };
  std::optional<Remote> remote;
};

/// Settings never change once they are shared.
using SharedSettings = std::shared_ptr<const Settings>;

}  // namespace offstage
