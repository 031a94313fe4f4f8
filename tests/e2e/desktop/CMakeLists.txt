offstage_test(desktop FOLDERS . LIBRARIES offstage_desktop)
add_dependencies(test-desktop offstage)
# It starts browsers and LibreOffice a dozen times, which on a loaded machine takes five times as long.
set_tests_properties(desktop PROPERTIES TIMEOUT 1800)
