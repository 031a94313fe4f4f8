offstage_library(ocr FOLDERS . PUBLIC offstage_posix)
