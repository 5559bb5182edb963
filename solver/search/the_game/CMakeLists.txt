target_sources(dealproof_solver PRIVATE
  candidates.cc
  forecast.cc
  guide.cc
  layer.cc
  search.cc
  state_graph.cc
  stranded.cc
  sweep.cc
  trail.cc)
