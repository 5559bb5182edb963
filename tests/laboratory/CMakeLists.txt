dealproof_test(laboratory
  SOURCES browser.cc commands_test.cc comparison_test.cc levels_page_test.cc outside_solver_test.cc
    replay_page_test.cc saved_runs_test.cc suite_test.cc
  LIBRARIES dealproof_client dealproof_process_support nlohmann_json::nlohmann_json)
