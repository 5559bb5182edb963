dealproof_test(solver
  SOURCES portfolio_test.cc position_test.cc resume_test.cc solve_test.cc
  LIBRARIES dealproof_solver)
