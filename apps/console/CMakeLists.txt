offstage_library(console FOLDERS . PUBLIC offstage_posix PRIVATE offstage_client offstage_http)

# Every file of the page is built in, and listed in "embedded/page.hpp".
file(GLOB files CONFIGURE_DEPENDS page/*)
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  string(MAKE_C_IDENTIFIER "page_${name}" symbol)
  offstage_embed(offstage_console ${file} ${symbol})
  string(APPEND includes "#include \"embedded/${symbol}.hpp\"\n")
  string(APPEND rows "{\"${name}\", ${symbol}},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/embedded/page.hpp @ONLY CONTENT [[
#pragma once
#include <utility>
@includes@
namespace offstage::embedded {
inline constexpr std::pair<std::string_view, std::string_view> page[]{
@rows@};
}
]])
