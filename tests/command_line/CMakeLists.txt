dealproof_test(command_line
  SOURCES connection_test.cc container_test.cc output_test.cc solve_test.cc survey_test.cc
  LIBRARIES dealproof_process_support dealproof_client)
