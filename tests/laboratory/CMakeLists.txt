dealproof_test(laboratory
  SOURCES browser.cc commands_test.cc comparison_test.cc replay_page_test.cc
  LIBRARIES dealproof_client)
add_dependencies(laboratory_test dealproof)
target_compile_definitions(laboratory_test PRIVATE DEALPROOF_PROGRAM="$<TARGET_FILE:dealproof>")
