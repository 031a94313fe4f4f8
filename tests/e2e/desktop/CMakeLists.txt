offstage_test(desktop FOLDERS . LIBRARIES offstage_desktop)
