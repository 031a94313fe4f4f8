# Most of the build's time goes on parsing the same few libraries, so the targets share precompiled headers: one
# with CAF for the actors and one without for the rest, and again for the tests, which have flags of their own.
set(OFFSTAGE_COMMON_HEADERS
  <algorithm> <chrono> <condition_variable> <deque> <filesystem> <functional> <future> <list> <map> <memory>
  <optional> <ranges> <set> <span> <stop_token> <string> <thread> <unordered_map> <unordered_set> <variant>
  <vector> <fmt/format.h> <nlohmann/json.hpp> <tl/expected.hpp>)
set(OFFSTAGE_CAF_HEADERS
  <coroutine> <caf/actor_system.hpp> <caf/send.hpp> <caf/stateful_actor.hpp> <caf/typed_event_based_actor.hpp>)

# offstage_precompiled(NAME HEADER...) makes a set of headers that offstage_precompile can name.
function(offstage_precompiled name)
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp CONTENT "")
  add_library(precompiled_${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
  target_link_libraries(precompiled_${name} PRIVATE fmt::fmt)
  target_precompile_headers(precompiled_${name} PRIVATE ${OFFSTAGE_COMMON_HEADERS} ${ARGN})
endfunction()

# offstage_precompile(TARGET), once its libraries are linked, gives it the set that fits.
function(offstage_precompile target)
  get_target_property(libraries ${target} LINK_LIBRARIES)
  set(name ${OFFSTAGE_PRECOMPILED_PREFIX}plain)
  if(libraries MATCHES "offstage_actors|offstage_protocol|CAF::core")
    set(name ${OFFSTAGE_PRECOMPILED_PREFIX}actors)
  endif()
  target_precompile_headers(${target} REUSE_FROM precompiled_${name})
endfunction()

# GCC shares a precompiled header only between targets with the very same definitions.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
else()
  # An upgraded package gives its headers times in the past, so nothing is rebuilt, and Clang would refuse to go on.
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()

add_compile_options(-pthread)
offstage_precompiled(plain)
offstage_precompiled(actors ${OFFSTAGE_CAF_HEADERS})
