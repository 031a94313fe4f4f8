set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Designated initialisers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${OFFSTAGE_WERROR}>:-Werror>)
# Every library that the client loads costs it start-up time.
add_link_options(LINKER:--as-needed)

find_program(OFFSTAGE_MOLD mold)
if(OFFSTAGE_MOLD)
  add_link_options(-fuse-ld=mold)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/Precompile.cmake)

# offstage_sources(VAR FOLDER...) sets VAR to the sources that lie directly in each folder.
function(offstage_sources var)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  set(${var} ${sources} PARENT_SCOPE)
endfunction()

# offstage_library(NAME FOLDERS ... [PUBLIC ...] [PRIVATE ...]) defines the static library offstage_NAME.
function(offstage_library name)
  cmake_parse_arguments(ARG "" "" "FOLDERS;PUBLIC;PRIVATE" ${ARGN})
  offstage_sources(sources ${ARG_FOLDERS})
  add_library(offstage_${name} STATIC ${sources})
  target_include_directories(offstage_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_link_libraries(offstage_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  offstage_precompile(offstage_${name})
endfunction()

# offstage_embed(TARGET FILE NAME) lets TARGET include "embedded/NAME.hpp", which holds the text of FILE as
# the std::string_view offstage::embedded::NAME.
function(offstage_embed target file name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  string(LENGTH "${text}" size)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/embedded/${name}.hpp @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace offstage::embedded {
inline constexpr std::string_view @name@{R"embedded(@text@)embedded", @size@};
}
]])
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()
