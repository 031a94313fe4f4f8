offstage_test(embedding FOLDERS . LIBRARIES offstage_actors offstage_wiring)
target_compile_definitions(test-embedding PRIVATE OFFSTAGE_COMPILER="${CMAKE_CXX_COMPILER}")
add_dependencies(test-embedding offstage)
