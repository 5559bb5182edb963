dealproof_test(certificate
  SOURCES forger.cc format_test.cc limits_test.cc prices_test.cc soundness_test.cc
  LIBRARIES dealproof_solver)
