offstage_sources(sources .)
add_executable(offstage-daemon ${sources})
target_link_libraries(offstage-daemon PRIVATE
  offstage_actors offstage_browser offstage_console offstage_desktop offstage_image offstage_store
  offstage_ocr offstage_llm offstage_mcp_http)
offstage_precompile(offstage-daemon)
add_dependencies(offstage-daemon offstage-guardian)
