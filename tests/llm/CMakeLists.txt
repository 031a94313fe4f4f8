offstage_library(model_stand_in FOLDERS stand_in PUBLIC offstage_messages PRIVATE PkgConfig::HTTPLIB)
offstage_test(llm FOLDERS . LIBRARIES offstage_llm offstage_model_stand_in)
add_dependencies(test-llm offstage)
