# Every build compiles the fuzzers, so that they keep up with the code. Only that of scripts/fuzz can link them.
offstage_library(fuzzers FOLDERS . PUBLIC offstage_daemon offstage_llm offstage_mcp)

if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
  add_executable(fuzz-readers EXCLUDE_FROM_ALL $<TARGET_OBJECTS:offstage_fuzzers>)
  target_link_libraries(fuzz-readers PRIVATE offstage_fuzzers -fsanitize=fuzzer)
endif()
