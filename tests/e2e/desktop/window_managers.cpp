#include "tests/e2e/desktop/window_managers.hpp"

#include "tests/support/catch.hpp"

namespace offstage::test {

Display::Options desktop_under(std::string_view window_manager, bool follows_mouse) {
  Display::Options options;
  const char* yes_or_no = follows_mouse ? "yes" : "no";
  if (window_manager == "openbox") {
    if (!follows_mouse) return options;
    std::string settings = must(posix::read_file("/etc/xdg/openbox/rc.xml"));
    for (const auto& [usual, wanted] :
         {std::pair<std::string_view, std::string_view>{"<followMouse>no", "<followMouse>yes"},
          {"<focusDelay>200", "<focusDelay>0"}}) {
      settings.replace(settings.find(usual), usual.size(), wanted);
    }
    options.files[".config/openbox/rc.xml"] = settings;
  } else if (window_manager == "xfwm4") {
    options.window_manager = {"xfwm4", "--sm-client-disable"};
    options.setup = {
        {"xfconf-query", "-c", "xfwm4", "-n", "-t", "bool", "-p", "/general/click_to_focus", "-s",
         follows_mouse ? "false" : "true"},
        {"xfconf-query", "-c", "xfwm4", "-n", "-t", "int", "-p", "/general/focus_delay", "-s", "0"}};
  } else if (window_manager == "i3") {
    // Only a floating window can cover another. LibreOffice's sometimes starts at 75x50.
    options.window_manager = {"i3"};
    options.files[".config/i3/config"] = fmt::format(
        "# i3 config file (v4)\nfont fixed\nfocus_follows_mouse {}\nfor_window [all] floating enable\n"
        "floating_minimum_size 700 x 600\nfor_window [class=\"office\"] move position 40 40\n",
        yes_or_no);
  } else if (window_manager == "mutter") {
    options.server = {"Xvfb", "-screen", "0", "1280x900x24"};
    options.window_manager = {"env", "GSETTINGS_BACKEND=keyfile", "mutter", "--x11", "--sm-disable"};
    options.files[".config/glib-2.0/settings/keyfile"] = fmt::format(
        "[org/gnome/desktop/wm/preferences]\nfocus-mode='{}'\n", follows_mouse ? "sloppy" : "click");
  } else if (window_manager == "kwin") {
    options.window_manager = {"kwin_x11"};
    options.files[".config/kwinrc"] = fmt::format("[Windows]\nFocusPolicy={}\nDelayFocusInterval=0\n",
                                                  follows_mouse ? "FocusFollowsMouse" : "ClickToFocus");
  } else {
    FAIL("there is no such window manager: " << window_manager);
  }
  return options;
}

}  // namespace offstage::test
