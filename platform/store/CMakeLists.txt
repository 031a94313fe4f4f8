offstage_library(store FOLDERS . PUBLIC offstage_posix)
