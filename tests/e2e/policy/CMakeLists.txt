offstage_test(policy FOLDERS . LIBRARIES offstage_image)
add_dependencies(test-policy offstage)
