# Included before project(). GCC 12, Debian 12's default, destroys temporaries in a co_await expression twice,
# so Clang is preferred unless the user names a compiler.
if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(OFFSTAGE_CLANG NAMES clang++-22 clang++-19 clang++)
  if(OFFSTAGE_CLANG)
    set(CMAKE_CXX_COMPILER ${OFFSTAGE_CLANG} CACHE FILEPATH "C++ compiler")
  endif()
endif()

set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Flags of a release build")
