add_library(dealproof_workers STATIC
  worker.cc
  worker_main.cc
  worker_process.cc)
dealproof_target(dealproof_workers)
dealproof_batch(dealproof_workers)
target_link_libraries(dealproof_workers PUBLIC dealproof_solver)
