add_executable(offstage-demo-site site.cpp)
target_link_libraries(offstage-demo-site PRIVATE offstage_posix PkgConfig::HTTPLIB)
offstage_embed(offstage-demo-site ${CMAKE_CURRENT_SOURCE_DIR}/booking.html booking_page)
