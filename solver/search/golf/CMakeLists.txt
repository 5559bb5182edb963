target_sources(dealproof_solver PRIVATE
  dead_end_table.cc
  depth_first.cc
  frontier.cc
  layered.cc
  long_beam.cc
  matching_bound.cc
  packed_deal.cc
  search.cc
  tableau.cc)
