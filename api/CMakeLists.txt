add_library(dealproof_api STATIC
  analyze.cc
  by_name.cc
  dealer.cc
  describe.cc
  exchange.cc
  failure.cc
  generate.cc
  host.cc
  job.cc
  numbered_deals.cc
  odds.cc
  results.cc
  solve.cc
  spool.cc)
dealproof_target(dealproof_api)
dealproof_batch(dealproof_api)
# The installed client stubs are libdealproof_api.a.
set_target_properties(dealproof_api PROPERTIES UNITY_BUILD_BATCH_SIZE 0 OUTPUT_NAME dealproof_calls)
target_compile_definitions(dealproof_api PRIVATE DEALPROOF_VERSION="${PROJECT_VERSION}")
target_link_libraries(dealproof_api PUBLIC dealproof_proto dealproof_solver)
