dealproof_test(reductions
  SOURCES hamiltonian_path_test.cc path_cover_test.cc problems_test.cc three_sat_test.cc
  LIBRARIES dealproof_solver)
