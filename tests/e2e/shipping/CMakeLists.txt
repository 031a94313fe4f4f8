foreach(suite docs package)
  add_test(NAME ${suite} COMMAND ${PROJECT_SOURCE_DIR}/tests/support/isolated.sh /usr/bin/python3 -B ${suite}_test.py
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${suite} PROPERTIES TIMEOUT 1200 ENVIRONMENT "${python_test_variables}")
endforeach()
