add_executable(fake-daemon fake_wiring.cpp ../../actors/fake_surface.cpp $<TARGET_OBJECTS:offstage_daemon>)
target_link_libraries(fake-daemon PRIVATE offstage_daemon offstage_store)
offstage_precompile(fake-daemon)
