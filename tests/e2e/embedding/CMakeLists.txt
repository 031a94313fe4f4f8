offstage_test(embedding FOLDERS . LIBRARIES offstage_actors offstage_wiring)
target_compile_definitions(test-embedding PRIVATE OFFSTAGE_COMPILER="${CMAKE_CXX_COMPILER}"
  "OFFSTAGE_COMPILER_FLAGS=\"${CMAKE_CXX_FLAGS}\"" "OFFSTAGE_LINKER_FLAGS=\"${CMAKE_EXE_LINKER_FLAGS}\"")
add_dependencies(test-embedding offstage)
