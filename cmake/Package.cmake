# Three Debian packages, so that a server needs neither Qt nor a compiler's headers. scripts/package builds them.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Offstage maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "AI agents in Linux applications and a browser, in the background")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(same_version "offstage (= ${PROJECT_VERSION})")

set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME offstage)
set(CPACK_DEBIAN_PROGRAMS_DESCRIPTION
  "Every action passes an approval gate, is verified by what really changed,\n"
  "and can be watched, taken over and stopped. Agents use MCP or the command line.")
list(JOIN CPACK_DEBIAN_PROGRAMS_DESCRIPTION "" CPACK_DEBIAN_PROGRAMS_DESCRIPTION)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_DEPENDS
  "at-spi2-core, chromium-headless-shell | chromium | google-chrome-stable, dbus, fonts-dejavu-core, openbox, xvfb")
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_RECOMMENDS "galculator, libatk-adaptor, libgail-common, mousepad, tesseract-ocr, tesseract-ocr-eng, xdg-utils")
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SUGGESTS offstage-bar)

set(CPACK_DEBIAN_BAR_PACKAGE_NAME offstage-bar)
set(CPACK_DEBIAN_BAR_DESCRIPTION "The cards and the live preview that show on your desktop what agents are doing.")
set(CPACK_DEBIAN_BAR_PACKAGE_DEPENDS "${same_version}, qt6-qpa-plugins")

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME offstage-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION "The libraries and the CMake package for a CAF program that embeds the actors.")
file(STRINGS scripts/packages/product.txt libraries REGEX "-dev$")
list(FILTER libraries EXCLUDE REGEX "^qt")
list(JOIN libraries ", " libraries)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "${same_version}, pkg-config, ${libraries}")

include(CPack)
