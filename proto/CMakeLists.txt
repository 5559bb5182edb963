# Adds to a target the C++ code of ROOT/STEM.proto. KIND is MESSAGES or STUBS.
function(dealproof_generate target kind root stem)
  set(generated "${PROJECT_BINARY_DIR}/generated")
  file(MAKE_DIRECTORY "${generated}")
  if(kind STREQUAL "STUBS")
    set(base "${generated}/${stem}.grpc.pb")
    set(options "--grpc_out=${generated}"
      "--plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>")
    target_link_libraries(${target} PUBLIC gRPC::grpc++)
  else()
    set(base "${generated}/${stem}.pb")
    set(options "--cpp_out=${generated}")
  endif()
  cmake_path(ABSOLUTE_PATH root NORMALIZE)
  add_custom_command(OUTPUT "${base}.cc" "${base}.h"
    COMMAND protobuf::protoc -I "${root}" ${options} "${stem}.proto"
    DEPENDS "${root}/${stem}.proto")
  target_sources(${target} PRIVATE "${base}.cc" "${base}.h")
  target_include_directories(${target} SYSTEM PUBLIC "$<BUILD_INTERFACE:${generated}>")
  target_link_libraries(${target} PUBLIC protobuf::libprotobuf)
endfunction()

add_library(dealproof_messages STATIC)
dealproof_generate(dealproof_messages MESSAGES . dealproof/v1/dealproof)

add_library(dealproof_proto STATIC
  cards_proto.cc
  instance_json.cc
  instance_proto.cc
  layout_proto.cc
  play_order_proto.cc
  rules_proto.cc)
dealproof_target(dealproof_proto)
dealproof_batch(dealproof_proto)
target_link_libraries(dealproof_proto
  PUBLIC dealproof_messages dealproof_games
  PRIVATE nlohmann_json::nlohmann_json)

if(NOT DEALPROOF_GRPC)
  return()
endif()

# The library that is installed. It holds the messages too, so that its users link one file.
add_library(dealproof_client_stubs STATIC $<TARGET_OBJECTS:dealproof_messages>)
add_dependencies(dealproof_client_stubs dealproof_messages)
dealproof_generate(dealproof_client_stubs STUBS . dealproof/v1/dealproof)
target_compile_options(dealproof_client_stubs PRIVATE -O1)
target_compile_features(dealproof_client_stubs PUBLIC cxx_std_17)
set_target_properties(dealproof_client_stubs PROPERTIES EXPORT_NAME api OUTPUT_NAME dealproof_api)
add_library(dealproof::api ALIAS dealproof_client_stubs)

# Kept out of the installed library, whose users may link their own copies of these.
add_library(dealproof_standard_protos STATIC)
dealproof_generate(dealproof_standard_protos MESSAGES standard google/rpc/status)
dealproof_generate(dealproof_standard_protos MESSAGES standard google/rpc/error_details)
dealproof_generate(dealproof_standard_protos MESSAGES standard grpc/health/v1/health)
dealproof_generate(dealproof_standard_protos STUBS standard grpc/health/v1/health)
target_compile_options(dealproof_standard_protos PRIVATE -O0)
