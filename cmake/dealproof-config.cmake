# find_package(dealproof) gives two targets, each of which is also a component:
#   dealproof::c    the C library, which needs nothing else
#   dealproof::api  the generated gRPC client, which needs gRPC and Protobuf
include("${CMAKE_CURRENT_LIST_DIR}/dealproof-c-targets.cmake")

set(_dealproof_client "${CMAKE_CURRENT_LIST_DIR}/dealproof-targets.cmake")
if(EXISTS "${_dealproof_client}" AND NOT dealproof_FIND_COMPONENTS STREQUAL "c")
  include(CMakeFindDependencyMacro)
  find_package(Protobuf CONFIG QUIET)
  if(NOT Protobuf_FOUND)
    find_dependency(Protobuf MODULE)
  endif()
  find_dependency(gRPC CONFIG)
  include("${_dealproof_client}")
endif()
