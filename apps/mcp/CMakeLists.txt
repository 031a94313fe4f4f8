offstage_library(mcp FOLDERS . PUBLIC offstage_client)
target_compile_definitions(offstage_mcp PRIVATE OFFSTAGE_VERSION="${PROJECT_VERSION}")
