#pragma once

#include <array>
#include <span>
#include <string_view>

#include "platform/posix/environment.hpp"

namespace offstage::posix {

enum class Showing : std::uint8_t { headless, visible };

/// The browser to run: `browser.executable` if it is set, else the best on the `PATH`. The headless shell
/// starts four times as fast as the others, but cannot show a window.
inline std::optional<Path> find_browser(std::string_view chosen, Showing showing,
                                        const Variables& variables) {
  const auto fits = [showing](std::string_view name) {
    return showing == Showing::headless || name.find("headless") == std::string_view::npos;
  };
  if (!chosen.empty() && fits(chosen)) return find_program(chosen, variables);
  for (const std::string_view name : {"chromium-headless-shell", "chrome-headless-shell",
                                      "google-chrome-stable", "google-chrome", "chromium", "chromium-browser",
                                      "microsoft-edge-stable", "microsoft-edge", "brave-browser", "brave"}) {
    if (auto path = find_program(name, variables); path && fits(name)) return path;
  }
  return std::nullopt;
}

}  // namespace offstage::posix
