offstage_library(browser FOLDERS . PUBLIC offstage_posix PRIVATE offstage_image PkgConfig::RE2)

# The page's modules become one script, since only a script can be injected. In a strict block, two modules
# that declare the same name are a syntax error. A module comes after those whose values it uses as it loads.
set(script "\"use strict\";\nif (!globalThis.offstage) {\n")
foreach(module dom geometry probe roles values names keys scroll describe text answers stacks activity stamp
    worth search walk read aim subject fields phrase main)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${module}.js)
  file(READ page/${module}.js source)
  string(REGEX REPLACE "\nimport {[^}]*} from [^\n]*" "" source "${source}")
  string(REPLACE "\nexport " "\n" source "${source}")
  string(APPEND script "${source}")
endforeach()
file(CONFIGURE OUTPUT page.js CONTENT "@script@}\n" @ONLY)
offstage_embed(offstage_browser ${CMAKE_CURRENT_BINARY_DIR}/page.js page_script)
offstage_embed(offstage_browser ${CMAKE_CURRENT_SOURCE_DIR}/page/timers.js timers_script)
offstage_embed(offstage_browser ${CMAKE_CURRENT_SOURCE_DIR}/hand.js hand_script)
