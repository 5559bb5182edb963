target_sources(dealproof_solver PRIVATE
  dead_end_table.cc
  depth_first.cc
  matching_bound.cc
  search.cc
  tableau.cc)
