dealproof_test(analysis
  SOURCES difficulty_test.cc hints_test.cc natural_order_test.cc
  LIBRARIES dealproof_solver)
