target_sources(dealproof_solver PRIVATE
  difficulty.cc
  golf_player.cc
  hints.cc
  moves.cc
  natural_order.cc
  the_game_player.cc)
