dealproof_test(analysis
  SOURCES difficulty_test.cc hints_test.cc natural_order_test.cc
  LIBRARIES dealproof_solver)

add_executable(difficulty-bench "${PROJECT_SOURCE_DIR}/bench/difficulty.cc")
dealproof_target(difficulty-bench)
target_link_libraries(difficulty-bench PRIVATE dealproof_solver absl::strings fmt::fmt)
