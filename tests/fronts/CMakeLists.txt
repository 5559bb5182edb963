# These drive the built programs from outside, as clients in other languages do.
foreach(name protocol load)
  add_test(NAME fronts_${name} COMMAND /usr/bin/python3 -m unittest -v test_${name}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(fronts_${name} PROPERTIES ENVIRONMENT "DEALPROOF_BUILD=${PROJECT_BINARY_DIR}")
endforeach()
add_test(NAME fronts_stubs COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/stubs.sh" "${PROJECT_BINARY_DIR}")
add_test(NAME fronts_same_answers
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/same_answers.sh" "${PROJECT_BINARY_DIR}")
set_tests_properties(fronts_same_answers PROPERTIES LABELS installed)
