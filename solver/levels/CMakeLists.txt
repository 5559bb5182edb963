dealproof_add_batch(dealproof_solver levels golf_deck.cc levels.cc practice.cc the_game_deck.cc)
