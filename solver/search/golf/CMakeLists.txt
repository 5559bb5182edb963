target_sources(dealproof_solver PRIVATE
  beam.cc
  branching.cc
  cover_graph.cc
  dead_end_table.cc
  depth_first.cc
  frontier.cc
  layered.cc
  long_beam.cc
  matching_bound.cc
  merging.cc
  packed_deal.cc
  repair.cc
  search.cc
  tableau.cc)
