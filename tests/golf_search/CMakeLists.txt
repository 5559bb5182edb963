dealproof_test(golf_search SOURCES exact_test.cc finders_test.cc search_test.cc LIBRARIES dealproof_solver)
