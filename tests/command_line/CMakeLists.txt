dealproof_test(command_line
  SOURCES solve_test.cc survey_test.cc
  LIBRARIES dealproof_process_support dealproof_client)
