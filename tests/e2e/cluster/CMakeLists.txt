add_test(NAME cluster COMMAND ${PROJECT_SOURCE_DIR}/tests/support/isolated.sh /usr/bin/python3 -B cluster_test.py
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(cluster PROPERTIES TIMEOUT 1200 ENVIRONMENT "${python_test_variables}")
