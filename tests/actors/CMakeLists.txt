offstage_test(actors FOLDERS . LIBRARIES offstage_actors)
