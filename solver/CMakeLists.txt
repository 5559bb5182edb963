add_library(dealproof_solver STATIC
  budget.cc
  portfolio.cc
  solve.cc
  spare_core.cc)
dealproof_target(dealproof_solver)
target_link_libraries(dealproof_solver
  PUBLIC dealproof_encoder dealproof_games Threads::Threads
  PRIVATE cadical::cadical absl::flat_hash_map absl::flat_hash_set)
# Fused multiplications would round otherwise, and advice, levels and the answers under a work limit
# are the same on every machine.
target_compile_options(dealproof_solver PRIVATE -ffp-contract=off)
# For "#pragma omp simd" alone, which needs no library.
target_compile_options(dealproof_solver PRIVATE -fopenmp-simd)

add_subdirectory(analysis)
add_subdirectory(certificate)
add_subdirectory(levels)
add_subdirectory(odds)
add_subdirectory(sat)
add_subdirectory(search/golf)
add_subdirectory(search/the_game)
