offstage_library(x11 FOLDERS . PUBLIC offstage_posix PkgConfig::X11)
