# The mutants replace these files, so they are in no batch.
target_sources(dealproof_solver PRIVATE
  family.cc
  family_sweep.cc
  forecast.cc
  layer.cc
  prices.cc
  state_graph.cc
  stranded.cc
  sweep.cc)
dealproof_add_batch(dealproof_solver the_game_beams
  candidates.cc
  guide.cc
  orders.cc
  orders_guide.cc
  packed_beam.cc
  ratings.cc
  search.cc
  trail.cc)
