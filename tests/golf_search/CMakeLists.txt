dealproof_test(golf_search SOURCES search_test.cc LIBRARIES dealproof_solver)
