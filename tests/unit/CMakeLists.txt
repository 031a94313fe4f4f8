offstage_test(unit FOLDERS . LIBRARIES offstage_image offstage_store)
