offstage_library(tls FOLDERS . PUBLIC offstage_posix PRIVATE OpenSSL::Crypto)
