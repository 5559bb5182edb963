target_sources(dealproof_solver PRIVATE
  candidates.cc
  family.cc
  family_sweep.cc
  forecast.cc
  guide.cc
  layer.cc
  orders.cc
  orders_guide.cc
  packed_beam.cc
  prices.cc
  ratings.cc
  search.cc
  state_graph.cc
  stranded.cc
  sweep.cc
  trail.cc)
