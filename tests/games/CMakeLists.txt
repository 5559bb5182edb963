dealproof_test(games SOURCES deals_test.cc replay_test.cc validation_test.cc)
