# What the libraries link. The installed package includes this file too.
list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tl-expected REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(OpenSSL REQUIRED)
find_package(CURL REQUIRED)
find_package(CAF REQUIRED)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(SYSTEMD REQUIRED IMPORTED_TARGET libsystemd)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0 gio-2.0)
pkg_check_modules(CODECS REQUIRED IMPORTED_TARGET libturbojpeg libpng)
pkg_check_modules(X11 REQUIRED IMPORTED_TARGET
  xau xcb xcb-composite xcb-damage xcb-randr xcb-res xcb-shape xcb-shm xcb-xfixes xcb-xinput xcb-xkb xcb-xtest
  xkbcommon xkbcommon-x11)
