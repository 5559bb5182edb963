dealproof_test(trials SOURCES memory_test.cc trials_test.cc LIBRARIES dealproof_process_support)
