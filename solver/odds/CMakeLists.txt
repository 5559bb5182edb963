# Compiles these sources of the solver as one batch.
function(dealproof_odds_sources group)
  target_sources(dealproof_solver PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} TARGET_DIRECTORY dealproof_solver
    PROPERTIES UNITY_GROUP ${group})
endfunction()
set_target_properties(dealproof_solver PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

dealproof_odds_sources(odds advice.cc known.cc rating.cc simulation.cc)
dealproof_odds_sources(golf_odds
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
dealproof_odds_sources(the_game_odds
  the_game/counting_player.cc
  the_game/features.cc
  the_game/learned_player.cc
  the_game/lost.cc
  the_game/methods.cc
  the_game/network.cc
  the_game/small_positions.cc
  the_game/table.cc)
