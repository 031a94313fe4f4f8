offstage_test(desktop FOLDERS . LIBRARIES offstage_desktop)
add_dependencies(test-desktop offstage)
