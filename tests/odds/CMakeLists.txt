dealproof_test(odds
  SOURCES advice_test.cc exact_test.cc simulation_test.cc
  LIBRARIES dealproof_solver)
