add_library(dealproof_encoder STATIC
  acyclic.cc
  cardinality.cc
  cnf.cc
  encodings.cc
  timeline.cc
  golf/outlook.cc
  golf/rank_counts.cc
  golf/runs.cc
  golf/stock_indexed.cc
  golf/successor.cc
  golf/time_indexed.cc
  the_game/holding.cc
  the_game/outlook.cc
  the_game/pile_choice.cc
  the_game/successor.cc
  the_game/time_indexed.cc
  the_game/turns.cc)
dealproof_target(dealproof_encoder)
dealproof_batch(dealproof_encoder)
target_link_libraries(dealproof_encoder PUBLIC dealproof_games PRIVATE absl::btree)
