# find_package(dealproof) gives the target dealproof::api, the generated gRPC client.
include(CMakeFindDependencyMacro)
find_dependency(Protobuf MODULE)
find_dependency(gRPC CONFIG)
include("${CMAKE_CURRENT_LIST_DIR}/dealproof-targets.cmake")
