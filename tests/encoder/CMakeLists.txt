dealproof_test(encoder
  SOURCES encodings_test.cc
  LIBRARIES dealproof_solver)
