target_sources(dealproof_solver PRIVATE
  dimacs.cc
  exchange.cc
  job.cc
  plan.cc
  sat_engine.cc
  sat_solver.cc)
target_link_libraries(dealproof_solver PRIVATE absl::strings)
