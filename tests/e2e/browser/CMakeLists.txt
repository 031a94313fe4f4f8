offstage_test(browser FOLDERS . LIBRARIES offstage_browser)
add_dependencies(test-browser offstage)
