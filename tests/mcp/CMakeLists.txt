# These drive the built command with MCP's own SDKs. scripts/test-mcp-newer adds those that need a newer Node.
add_test(NAME mcp-typescript COMMAND node --test sdk.test.mjs wire.test.mjs
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME mcp-python COMMAND ${PROJECT_SOURCE_DIR}/build/venv/bin/python python_sdk_test.py
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(mcp-typescript mcp-python PROPERTIES
  TIMEOUT 900 ENVIRONMENT OFFSTAGE_PROGRAM=$<TARGET_FILE:offstage>)
