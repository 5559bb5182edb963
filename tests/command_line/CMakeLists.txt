dealproof_test(command_line
  SOURCES
    certificate_test.cc
    connection_test.cc
    container_test.cc
    levels_test.cc
    odds_test.cc
    output_test.cc
    reading_test.cc
    solve_test.cc
    survey_test.cc
  LIBRARIES dealproof_process_support dealproof_client)

add_test(NAME stored_files COMMAND "${PROJECT_SOURCE_DIR}/tests/installed/stored_files.py"
  $<TARGET_FILE:dealproof> "${PROJECT_SOURCE_DIR}/tests/data/stored/release-1")
