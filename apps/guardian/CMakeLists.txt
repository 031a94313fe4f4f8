# One runs beside every private application, so it links nothing but the C and C++ libraries.
add_executable(offstage-guardian main.cpp confine.cpp hold.cpp run.cpp)
target_include_directories(offstage-guardian PRIVATE ${PROJECT_SOURCE_DIR})
