dealproof_test(the_game_search
  SOURCES search_test.cc
  LIBRARIES dealproof_solver)
