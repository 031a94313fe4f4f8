pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)

offstage_library(http FOLDERS . PUBLIC offstage_posix PkgConfig::HTTPLIB PRIVATE OpenSSL::Crypto)
