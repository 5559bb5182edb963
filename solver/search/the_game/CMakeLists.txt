target_sources(dealproof_solver PRIVATE
  guide.cc
  layer.cc
  search.cc
  state_graph.cc
  stranded.cc
  sweep.cc)
