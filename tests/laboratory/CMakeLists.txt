dealproof_test(laboratory
  SOURCES browser.cc commands_test.cc comparison_test.cc replay_page_test.cc
  LIBRARIES dealproof_client dealproof_process_support)
