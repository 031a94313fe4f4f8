offstage_test(unit FOLDERS .)
