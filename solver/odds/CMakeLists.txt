dealproof_add_batch(dealproof_solver odds advice.cc known.cc rating.cc simulation.cc)
dealproof_add_batch(dealproof_solver golf_odds
  golf/games.cc
  golf/methods.cc
  golf/narrowing.cc
  golf/plan.cc
  golf/quick_player.cc
  golf/small_positions.cc
  golf/stages.cc
  golf/sweep.cc
  golf/table.cc
  golf/tableaux.cc)
dealproof_add_batch(dealproof_solver the_game_odds
  the_game/counting_player.cc
  the_game/features.cc
  the_game/learned_player.cc
  the_game/lost.cc
  the_game/methods.cc
  the_game/network.cc
  the_game/small_positions.cc
  the_game/table.cc)
