# Only for its header of constants.
pkg_check_modules(ATSPI REQUIRED atspi-2)

offstage_library(atspi FOLDERS . PUBLIC offstage_posix PkgConfig::SYSTEMD)
target_include_directories(offstage_atspi SYSTEM PUBLIC ${ATSPI_INCLUDE_DIRS})
