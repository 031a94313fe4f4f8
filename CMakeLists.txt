cmake_minimum_required(VERSION 3.25)
include(cmake/Compiler.cmake)
project(Offstage VERSION 0.1.0 LANGUAGES CXX)

option(OFFSTAGE_TESTS "Build the tests" OFF)
option(OFFSTAGE_WERROR "Treat warnings as errors" OFF)
set(OFFSTAGE_FIRST_TYPE_ID 4000 CACHE STRING "The first of the CAF type IDs that Offstage takes")

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
# Clang 21 and later reject the checks that fmt 10 makes of its own format strings.
if(fmt_VERSION MATCHES "^10\\." AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_compile_definitions(FMT_CONSTEVAL=)
endif()
include(cmake/Targets.cmake)

add_subdirectory(messages)
add_subdirectory(platform)
add_subdirectory(actors)
add_subdirectory(apps)
include(cmake/Install.cmake)
include(cmake/Package.cmake)

if(OFFSTAGE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
