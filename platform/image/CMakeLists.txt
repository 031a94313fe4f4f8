pkg_check_modules(CODECS REQUIRED IMPORTED_TARGET libturbojpeg libpng)
offstage_library(image FOLDERS . PUBLIC offstage_ports PRIVATE PkgConfig::CODECS)
