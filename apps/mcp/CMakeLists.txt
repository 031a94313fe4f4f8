offstage_library(mcp FOLDERS . PUBLIC offstage_client offstage_store)

# Only the daemon links this, so that the command line loads no HTTP library.
offstage_library(mcp_http FOLDERS http PUBLIC offstage_mcp offstage_http)
