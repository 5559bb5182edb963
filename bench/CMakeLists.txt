function(dealproof_engine_tool name source)
  add_executable(${name} ${source})
  dealproof_target(${name})
  target_link_libraries(${name} PRIVATE dealproof_solver absl::strings fmt::fmt)
endfunction()

dealproof_engine_tool(certificate-bench certificates.cc)
dealproof_engine_tool(difficulty-bench difficulty.cc)
dealproof_engine_tool(odds-bench odds.cc)
dealproof_engine_tool(train-the-game train_the_game.cc)
dealproof_engine_tool(tune-golf tune_golf.cc)
dealproof_engine_tool(levels-bench levels.cc)
target_link_libraries(levels-bench PRIVATE dealproof_api)
target_compile_options(levels-bench PRIVATE -O0)

if(NOT DEALPROOF_GRPC)
  return()
endif()

add_executable(service_bench service_bench.cc)
dealproof_target(service_bench)
target_compile_options(service_bench PRIVATE -O1)
set_target_properties(service_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
target_link_libraries(service_bench PRIVATE dealproof_process_support)

# So that the example is linted. The test "installed" builds it as a user would.
add_library(example_client OBJECT EXCLUDE_FROM_ALL ../examples/cpp/solve_deal.cc)
target_link_libraries(example_client PRIVATE dealproof::api)
