add_subdirectory(workers)

add_library(dealproof_server STATIC
  batch_call.cc
  call.cc
  call_record.cc
  grpc_call.cc
  methods.cc
  pool_host.cc
  server.cc
  service.cc
  status.cc
  stream_call.cc
  unary_call.cc
  parsing.cc
  tls.cc
  http/connect.cc
  http/connect_call.cc
  http/front.cc
  http/routes.cc

  fair_queue.cc
  http/connections.cc
  http/gate.cc
  http/page.cc
  library_messages.cc
  listener.cc
  machine.cc
  memory_watchdog.cc
  metrics.cc
  open_streams.cc
  pool.cc
  process.cc
  request_log.cc
  series_run.cc)
dealproof_target(dealproof_server)
dealproof_batch(dealproof_server)
# The first batch has all the files that parse gRPC's headers.
set_target_properties(dealproof_server PROPERTIES UNITY_BUILD_BATCH_SIZE 17)
target_link_libraries(dealproof_server
  PUBLIC dealproof_api dealproof_client_stubs dealproof_standard_protos dealproof_workers
  PRIVATE gRPC::grpc++_reflection spdlog::spdlog prometheus-cpp::pull OpenSSL::Crypto PkgConfig::microhttpd
    dealproof_web nlohmann_json::nlohmann_json absl::strings absl::synchronization
    $<TARGET_NAME_IF_EXISTS:absl::log_initialize> $<TARGET_NAME_IF_EXISTS:absl::log_sink_registry>)

# It replaces operator new, so it is compiled apart from the batches.
target_sources(dealproof_server PRIVATE memory_meter.cc)
set_source_files_properties(memory_meter.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# lingering.cc replaces shutdown(), so only this program links it.
add_executable(dealproof-server main.cc lingering.cc)
dealproof_target(dealproof-server)
target_compile_options(dealproof-server PRIVATE -Og)
target_link_libraries(dealproof-server PRIVATE dealproof_server CLI11::CLI11 absl::strings)
