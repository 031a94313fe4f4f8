offstage_test(setups FOLDERS . LIBRARIES offstage_client)
add_dependencies(test-setups offstage)
