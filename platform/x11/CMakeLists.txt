pkg_check_modules(X11 REQUIRED IMPORTED_TARGET GLOBAL
  xau xcb xcb-composite xcb-damage xcb-res xcb-shape xcb-shm xcb-xfixes xcb-xinput xcb-xkb xcb-xtest
  xkbcommon xkbcommon-x11)

offstage_library(x11 FOLDERS . PUBLIC offstage_posix PkgConfig::X11)
