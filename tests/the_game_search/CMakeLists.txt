dealproof_test(the_game_search
  SOURCES exact_test.cc family_test.cc lone_pile_test.cc packed_beam_test.cc
    pruning_test.cc search_test.cc
  LIBRARIES dealproof_solver)
