# find_package(dealproof) gives the target dealproof::api, the generated gRPC client.
include(CMakeFindDependencyMacro)
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_dependency(Protobuf MODULE)
endif()
find_dependency(gRPC CONFIG)
include("${CMAKE_CURRENT_LIST_DIR}/dealproof-targets.cmake")
