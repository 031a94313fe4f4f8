find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)

# The tests spend their time waiting for applications, so optimising them would only slow the build.
add_compile_options(-O0)
set(OFFSTAGE_PRECOMPILED_PREFIX test_)
offstage_precompiled(test_plain)
offstage_precompiled(test_actors ${OFFSTAGE_CAF_HEADERS})

offstage_library(test_support FOLDERS support PUBLIC PkgConfig::HTTPLIB OpenSSL::Crypto offstage_posix Catch2::Catch2 rapidcheck)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "OFFSTAGE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";OFFSTAGE_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

# offstage_test(NAME FOLDERS ... [LIBRARIES ...]) defines the program test-NAME, which ctest runs as one test.
function(offstage_test name)
  cmake_parse_arguments(ARG "" "" "FOLDERS;LIBRARIES" ${ARGN})
  offstage_sources(sources ${ARG_FOLDERS})
  add_executable(test-${name} ${sources})
  target_link_libraries(test-${name} PRIVATE offstage_test_support ${ARG_LIBRARIES})
  offstage_precompile(test-${name})
  add_test(NAME ${name} COMMAND test-${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 1200 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

set(python_test_variables OFFSTAGE_PROGRAM=$<TARGET_FILE:offstage> PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support)

# Each suite is a folder with a CMakeLists.txt of its own.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt e2e/*/CMakeLists.txt bench/*/CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
