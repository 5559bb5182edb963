target_sources(dealproof_solver PRIVATE
  certificate.cc
  golf.cc
  prices.cc rank_sets.cc
  the_game.cc)
