target_sources(dealproof_solver PRIVATE
  cadical_solver.cc
  dimacs.cc
  exchange.cc
  job.cc
  plan.cc
  sat_engine.cc)
target_link_libraries(dealproof_solver PRIVATE absl::strings)
