offstage_test(workflows FOLDERS .)
add_dependencies(test-workflows offstage)
