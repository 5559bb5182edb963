set(generated "${PROJECT_BINARY_DIR}/generated")
file(MAKE_DIRECTORY "${generated}")

# Adds the C++ code of ROOT/STEM.proto to a target, with stubs if the last argument is GRPC.
function(dealproof_generate target root stem)
  set(outputs "${generated}/${stem}.pb.cc" "${generated}/${stem}.pb.h")
  set(options "--cpp_out=${generated}")
  if(ARGN STREQUAL "GRPC")
    list(APPEND outputs "${generated}/${stem}.grpc.pb.cc" "${generated}/${stem}.grpc.pb.h")
    list(APPEND options "--grpc_out=${generated}"
      "--plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>")
  endif()
  add_custom_command(OUTPUT ${outputs}
    COMMAND protobuf::protoc -I "${root}" -I "${Protobuf_INCLUDE_DIR}" ${options} "${stem}.proto"
    DEPENDS "${root}/${stem}.proto"
    COMMENT "Generating ${stem}")
  target_sources(${target} PRIVATE ${outputs})
  target_include_directories(${target} SYSTEM PUBLIC "$<BUILD_INTERFACE:${generated}>")
  target_link_libraries(${target} PUBLIC gRPC::grpc++ protobuf::libprotobuf)
endfunction()

# The generated client alone. This is the library that is installed.
add_library(dealproof_api STATIC)
dealproof_generate(dealproof_api "${CMAKE_CURRENT_SOURCE_DIR}" dealproof/v1/dealproof GRPC)
target_compile_features(dealproof_api PUBLIC cxx_std_17)
set_target_properties(dealproof_api PROPERTIES EXPORT_NAME api POSITION_INDEPENDENT_CODE ON)
add_library(dealproof::api ALIAS dealproof_api)

# Kept out of the installed library, whose users may link their own copies of these.
add_library(dealproof_standard_protos STATIC)
dealproof_generate(dealproof_standard_protos "${GOOGLE_RPC_PROTO_DIR}" google/rpc/status)
dealproof_generate(dealproof_standard_protos "${GOOGLE_RPC_PROTO_DIR}" google/rpc/error_details)
dealproof_generate(dealproof_standard_protos "${GRPC_HEALTH_PROTO_DIR}" grpc/health/v1/health GRPC)
target_compile_options(dealproof_standard_protos PRIVATE -O0)

add_library(dealproof_proto STATIC
  instance_json.cc
  instance_proto.cc
  play_order_proto.cc)
dealproof_target(dealproof_proto)
dealproof_batch(dealproof_proto)
target_link_libraries(dealproof_proto
  PUBLIC dealproof_api dealproof_standard_protos dealproof_games
  PRIVATE nlohmann_json::nlohmann_json)
