add_library(offstage_ports INTERFACE)
target_link_libraries(offstage_ports INTERFACE offstage_messages spdlog::spdlog)

offstage_library(posix FOLDERS posix PUBLIC offstage_ports Threads::Threads)
set_source_files_properties(posix/installation.cpp PROPERTIES
  COMPILE_DEFINITIONS OFFSTAGE_VERSION="${PROJECT_VERSION}")

# Each back end is a folder with a CMakeLists.txt of its own.
file(GLOB back_ends CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(back_end IN LISTS back_ends)
  cmake_path(GET back_end PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
