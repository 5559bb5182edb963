dealproof_test(fuzz_seeds
  SOURCES csv.cc deals.cc entry.cc problems.cc replay_test.cc requests.cc
  LIBRARIES dealproof_proto dealproof_solver)
target_compile_definitions(fuzz_seeds_test PRIVATE DEALPROOF_FUZZ_TARGET=FuzzDeals)

# Builds fuzz_NAME from NAME.cc, whose function ENTRY takes the inputs.
function(dealproof_fuzzer name entry library)
  add_executable(fuzz_${name} ${name}.cc entry.cc)
  dealproof_target(fuzz_${name})
  target_compile_definitions(fuzz_${name} PRIVATE DEALPROOF_FUZZ_TARGET=${entry})
  target_link_libraries(fuzz_${name} PRIVATE ${library})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

if(DEALPROOF_FUZZ)
  dealproof_fuzzer(deals FuzzDeals dealproof_games)
  dealproof_fuzzer(csv FuzzCsv dealproof_games)
  dealproof_fuzzer(problems FuzzProblems dealproof_solver)
  dealproof_fuzzer(requests FuzzRequests dealproof_proto)
endif()
