add_executable(service_bench service_bench.cc)
dealproof_target(service_bench)
target_compile_options(service_bench PRIVATE -O1)
set_target_properties(service_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
target_link_libraries(service_bench PRIVATE dealproof_process_support)

# So that the example is linted. The test "installed" builds it as a user would.
add_library(example_client OBJECT EXCLUDE_FROM_ALL ../examples/cpp/solve_deal.cc)
target_link_libraries(example_client PRIVATE dealproof::api)
