dealproof_test(encoder
  SOURCES cardinality_test.cc encodings_test.cc exchange_test.cc sat_engine_test.cc
  LIBRARIES dealproof_solver)
