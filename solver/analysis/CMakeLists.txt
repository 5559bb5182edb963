dealproof_add_batch(dealproof_solver analysis
  difficulty.cc
  golf_moves.cc
  golf_player.cc
  hints.cc
  natural_order.cc
  the_game_moves.cc
  the_game_player.cc)
