target_sources(dealproof_solver PRIVATE
  dead_end_table.cc
  depth_first.cc
  frontier.cc
  layered.cc
  matching_bound.cc
  packed_deal.cc
  search.cc
  tableau.cc)
