offstage_test(engine FOLDERS . LIBRARIES offstage_image)
add_dependencies(test-engine offstage)
