find_package(CLI11 REQUIRED)

offstage_sources(sources .)
add_executable(offstage ${sources})
target_link_libraries(offstage PRIVATE offstage_mcp offstage_store CLI11::CLI11)
offstage_precompile(offstage)
add_dependencies(offstage offstage-daemon offstage-demo-site offstage-doctor offstage-login)

file(GLOB workflows CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/apps/demo/*.json)
foreach(workflow IN LISTS workflows)
  cmake_path(GET workflow STEM name)
  offstage_embed(offstage ${workflow} ${name}_workflow)
endforeach()

offstage_embed(offstage ${CMAKE_CURRENT_SOURCE_DIR}/offstage.1.in manual_page)
add_custom_command(TARGET offstage POST_BUILD
  COMMAND offstage reference man > ${PROJECT_BINARY_DIR}/offstage.1
  BYPRODUCTS ${PROJECT_BINARY_DIR}/offstage.1)
