#pragma once

#include "tests/support/catch.hpp"
#include "tests/support/display.hpp"
#include "tests/support/offstage.hpp"

namespace offstage::test {

/// Opens a new file, named after the session, in a real editor on that session's private desktop.
inline Json open_editor(Offstage& offstage, const std::string& session = "cli") {
  offstage.write(session + ".txt", "");
  return offstage.must_call("open_app", {{"app", "mousepad"}, {"files", {session + ".txt"}}}, session);
}

inline Json fill_editor(const std::string& text) {
  return {{"action", "fill"}, {"role", "textbox"}, {"text", text}};
}

inline Json click_save() { return {{"action", "click"}, {"role", "menuitem"}, {"name", "Save"}}; }

/// Whether the file comes to hold exactly this text.
inline bool comes_to_hold(const Offstage& offstage, const std::string& file, const std::string& text) {
  return eventually([&] { return posix::read_file(offstage.home() / file) == text; });
}

}  // namespace offstage::test
