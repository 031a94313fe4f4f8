offstage_library(wiring FOLDERS . PUBLIC offstage_posix
  PRIVATE offstage_browser offstage_desktop offstage_image offstage_store offstage_ocr offstage_llm)
