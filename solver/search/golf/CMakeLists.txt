target_sources(dealproof_solver PRIVATE
  cover_graph.cc
  dead_end_table.cc
  depth_first.cc
  frontier.cc
  layered.cc
  long_beam.cc
  matching_bound.cc
  packed_deal.cc
  repair.cc
  search.cc
  tableau.cc)
