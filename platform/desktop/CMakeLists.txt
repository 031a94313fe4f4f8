offstage_library(desktop FOLDERS . PUBLIC offstage_posix
  PRIVATE offstage_x11 offstage_atspi offstage_image offstage_ocr PkgConfig::GLIB)
offstage_embed(offstage_desktop ${CMAKE_CURRENT_SOURCE_DIR}/openbox.xml openbox_settings)
add_dependencies(offstage_desktop offstage-guardian)
