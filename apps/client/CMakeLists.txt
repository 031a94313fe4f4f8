offstage_library(client FOLDERS . PUBLIC offstage_posix)
