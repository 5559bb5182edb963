find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(absl CONFIG REQUIRED)
find_package(nlohmann_json REQUIRED)

# CaDiCaL ships no CMake config. CMAKE_PREFIX_PATH or these two variables choose another build.
find_path(CADICAL_INCLUDE_DIR cadical.hpp REQUIRED)
find_library(CADICAL_LIBRARY NAMES libcadical.a cadical REQUIRED)
add_library(cadical::cadical UNKNOWN IMPORTED)
set_target_properties(cadical::cadical PROPERTIES
  IMPORTED_LOCATION "${CADICAL_LIBRARY}"
  INTERFACE_INCLUDE_DIRECTORIES "${CADICAL_INCLUDE_DIR}")

find_package(Protobuf MODULE REQUIRED)
find_package(gRPC CONFIG REQUIRED)
find_package(spdlog REQUIRED)
find_package(CLI11 REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)

# Standard protos that the service uses beside its own: error details, and health checking.
find_path(GOOGLE_RPC_PROTO_DIR google/rpc/error_details.proto REQUIRED
  HINTS /usr/share/gocode/src/github.com/gogo/googleapis)
find_path(GRPC_HEALTH_PROTO_DIR grpc/health/v1/health.proto REQUIRED
  HINTS /usr/share/grpc-proto)
