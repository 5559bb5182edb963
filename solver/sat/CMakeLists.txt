dealproof_add_batch(dealproof_solver sat
  cadical_solver.cc
  dimacs.cc
  exchange.cc
  job.cc
  plan.cc)
# The mutants replace this file, so it is in no batch.
target_sources(dealproof_solver PRIVATE sat_engine.cc)
target_link_libraries(dealproof_solver PRIVATE absl::strings)
