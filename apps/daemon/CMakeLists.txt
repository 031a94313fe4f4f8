# All but the back ends, so that a benchmark can run the same daemon over fake surfaces.
offstage_library(daemon FOLDERS . PUBLIC offstage_actors offstage_posix
  PRIVATE offstage_console offstage_image offstage_store offstage_tls offstage_mcp_http CAF::openssl OpenSSL::SSL)
set_source_files_properties(network.cpp PROPERTIES COMPILE_DEFINITIONS OFFSTAGE_FIRST_TYPE_ID=${OFFSTAGE_FIRST_TYPE_ID})

add_executable(offstage-daemon $<TARGET_OBJECTS:offstage_daemon>)
target_link_libraries(offstage-daemon PRIVATE offstage_daemon offstage_wiring)
add_dependencies(offstage-daemon offstage-guardian)
