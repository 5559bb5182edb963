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

# A fused multiply-add rounds differently, and a work limit must give one answer on every machine.
set_source_files_properties(candidates.cc forecast.cc guide.cc
  TARGET_DIRECTORY dealproof_solver PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
