offstage_sources(sources .)
add_executable(offstage-doctor ${sources})
target_link_libraries(offstage-doctor PRIVATE
  offstage_atspi offstage_browser offstage_client offstage_desktop offstage_llm offstage_ocr offstage_store
  offstage_x11)
offstage_precompile(offstage-doctor)
