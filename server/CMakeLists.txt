add_subdirectory(workers)

add_library(dealproof_server STATIC
  calls/analyze.cc
  calls/describe.cc
  calls/exchange.cc
  calls/numbered_deals.cc
  calls/solve.cc
  calls/solve_batch.cc
  call.cc
  errors.cc
  machine.cc
  messages.cc
  metrics.cc
  parsing.cc
  pool.cc
  request_log.cc
  server.cc
  spool.cc)
dealproof_target(dealproof_server)
dealproof_batch(dealproof_server)
target_compile_definitions(dealproof_server PRIVATE DEALPROOF_VERSION="${PROJECT_VERSION}")
target_link_libraries(dealproof_server
  PUBLIC dealproof_proto dealproof_client_stubs dealproof_standard_protos dealproof_solver dealproof_workers
  PRIVATE gRPC::grpc++_reflection spdlog::spdlog prometheus-cpp::pull absl::strings
    absl::synchronization)

# It replaces operator new, so it is compiled apart from the batches.
target_sources(dealproof_server PRIVATE memory_meter.cc)
set_source_files_properties(memory_meter.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(dealproof-server main.cc)
dealproof_target(dealproof-server)
target_compile_options(dealproof-server PRIVATE -O1)
target_link_libraries(dealproof-server PRIVATE dealproof_server CLI11::CLI11 absl::strings)
