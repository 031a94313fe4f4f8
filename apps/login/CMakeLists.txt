add_executable(offstage-login main.cpp)
target_link_libraries(offstage-login PRIVATE offstage_browser offstage_store)
