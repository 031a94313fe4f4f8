offstage_library(llm FOLDERS . PUBLIC offstage_posix PRIVATE CURL::libcurl offstage_image)
