find_library(OFFSTAGE_YUV yuv REQUIRED)
offstage_library(image FOLDERS . PUBLIC offstage_ports PRIVATE PkgConfig::CODECS OpenSSL::Crypto ${OFFSTAGE_YUV})
