add_library(dealproof_fuzz_targets OBJECT
  certificates.cc csv.cc deals.cc entry.cc json.cc problems.cc requests.cc targets.cc)
dealproof_target(dealproof_fuzz_targets)
dealproof_batch(dealproof_fuzz_targets)
target_link_libraries(dealproof_fuzz_targets PUBLIC dealproof_server)

dealproof_test(fuzz_seeds SOURCES replay_test.cc LIBRARIES dealproof_fuzz_targets)

if(DEALPROOF_FUZZ)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE dealproof_fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
  target_compile_options(dealproof_fuzz_targets PRIVATE -O0)
endif()
