add_library(dealproof_client STATIC
  commands/advise.cc
  commands/convert.cc
  commands/deal.cc
  commands/exchange.cc
  commands/generate.cc
  commands/hint.cc
  commands/merge.cc
  commands/played.cc
  commands/server_info.cc
  commands/simulate.cc
  commands/solve.cc
  commands/survey.cc
  commands/ui.cc
  commands/verify.cc
  survey/spread.cc
  survey/survey_file.cc
  survey/tally.cc
  descriptors.cc
  destination.cc
  deal_list.cc
  failure.cc
  files.cc
  input.cc
  instance_flags.cc
  printing.cc
  service.cc
  signals.cc
  solving_flags.cc
  status.cc
  terminal.cc)
dealproof_target(dealproof_client)
dealproof_batch(dealproof_client)
set_target_properties(dealproof_client PROPERTIES UNITY_BUILD_BATCH_SIZE 20)
# The client does no heavy work, and this halves its build time.
target_compile_options(dealproof_client PRIVATE -O1)
target_link_libraries(dealproof_client
  PUBLIC dealproof_proto dealproof_client_stubs dealproof_standard_protos
  PRIVATE dealproof_server absl::strings ICU::i18n ICU::uc nlohmann_json::nlohmann_json
    OpenSSL::Crypto)

# The client follows the retry policy that is published for other clients.
set(service_config "${PROJECT_SOURCE_DIR}/proto/service_config.json")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${service_config}")
file(READ "${service_config}" text)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/service_config.inc"
  CONTENT "R\"json(${text})json\"\n" @ONLY)

add_subdirectory(laboratory)
add_subdirectory(reports)

add_executable(dealproof main.cc)
dealproof_target(dealproof)
target_compile_options(dealproof PRIVATE -Og)
target_link_libraries(dealproof PRIVATE dealproof_client CLI11::CLI11)
