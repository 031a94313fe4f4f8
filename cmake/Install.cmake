# The programs, and the package that a host program finds with find_package(Offstage).
include(CMakePackageConfigHelpers)

# The programs find each other in one folder, and the command is a link into it.
set(programs_dir ${CMAKE_INSTALL_LIBEXECDIR}/offstage)
install(TARGETS offstage offstage-daemon offstage-doctor offstage-guardian offstage-login offstage-demo-site
  DESTINATION ${programs_dir} COMPONENT programs)
if(TARGET offstage-bar)
  install(TARGETS offstage-bar DESTINATION ${programs_dir} COMPONENT bar)
endif()
file(RELATIVE_PATH command /${CMAKE_INSTALL_BINDIR} /${programs_dir}/offstage)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
file(CREATE_LINK ${command} ${PROJECT_BINARY_DIR}/links/offstage SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/links/offstage TYPE BIN COMPONENT programs)

set(data ${CMAKE_INSTALL_DATADIR})
install(FILES ${PROJECT_BINARY_DIR}/offstage.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT programs)
install(FILES apps/cli/shells/offstage.bash DESTINATION ${data}/bash-completion/completions RENAME offstage
  COMPONENT programs)
install(FILES apps/cli/shells/_offstage DESTINATION ${data}/zsh/vendor-completions COMPONENT programs)
install(FILES apps/cli/shells/offstage.fish DESTINATION ${data}/fish/vendor_completions.d COMPONENT programs)
install(FILES apps/console/offstage.desktop DESTINATION ${data}/applications COMPONENT programs)
install(FILES apps/console/page/icon.svg DESTINATION ${data}/icons/hicolor/scalable/apps RENAME offstage.svg
  COMPONENT programs)
install(FILES apps/daemon/offstage.service DESTINATION lib/systemd/user COMPONENT programs)
install(FILES README.md CHANGELOG.md DESTINATION ${data}/doc/offstage COMPONENT programs)
install(DIRECTORY docs DESTINATION ${data}/doc/offstage COMPONENT programs)
install(DIRECTORY apps/demo DESTINATION ${data}/doc/offstage/apps COMPONENT programs FILES_MATCHING PATTERN *.json)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Offstage)
foreach(layer messages protocol ports actors wiring posix atspi browser desktop image llm ocr store x11)
  set_target_properties(offstage_${layer} PROPERTIES EXPORT_NAME ${layer})
  install(TARGETS offstage_${layer} EXPORT Offstage COMPONENT development
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/offstage)
endforeach()
target_compile_features(offstage_messages INTERFACE $<INSTALL_INTERFACE:cxx_std_20>)
target_compile_definitions(offstage_protocol INTERFACE
  $<INSTALL_INTERFACE:OFFSTAGE_FIRST_TYPE_ID=${OFFSTAGE_FIRST_TYPE_ID}>)
install(EXPORT Offstage NAMESPACE Offstage:: FILE Targets.cmake DESTINATION ${package_dir} COMPONENT development)

set(headers_dir ${CMAKE_INSTALL_INCLUDEDIR}/offstage)
install(DIRECTORY actors messages platform DESTINATION ${headers_dir} COMPONENT development
  FILES_MATCHING PATTERN *.hpp PATTERN page EXCLUDE)
install(FILES apps/wiring/wiring.hpp DESTINATION ${headers_dir}/apps/wiring COMPONENT development)

configure_package_config_file(cmake/OffstageConfig.cmake.in OffstageConfig.cmake
  INSTALL_DESTINATION ${package_dir} PATH_VARS programs_dir)
write_basic_package_version_file(OffstageConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/Dependencies.cmake cmake/FindCAF.cmake
  ${PROJECT_BINARY_DIR}/OffstageConfig.cmake ${PROJECT_BINARY_DIR}/OffstageConfigVersion.cmake
  DESTINATION ${package_dir} COMPONENT development)
