cmake_minimum_required(VERSION 3.22)
project(dealproof VERSION 1.0.0 LANGUAGES C CXX
  DESCRIPTION "Decides whether a known deal of The Game or Golf solitaire can be won")

option(DEALPROOF_GRPC "Build the two programs and the client library, which need gRPC" ON)
option(DEALPROOF_TESTS "Build the tests and benchmarks" OFF)
option(DEALPROOF_WERROR "Treat compiler warnings as errors" OFF)
option(DEALPROOF_FUZZ "Add the libFuzzer targets to the tests; needs clang" OFF)
set(DEALPROOF_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")

if(DEALPROOF_FUZZ)
  set(DEALPROOF_SANITIZE address,undefined,fuzzer-no-link)
endif()

include(cmake/Settings.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(games)
add_subdirectory(encoder)
add_subdirectory(solver)
add_subdirectory(proto)
add_subdirectory(api)
if(DEALPROOF_GRPC)
  add_subdirectory(web)
  add_subdirectory(server)
  add_subdirectory(client)
  include(cmake/Install.cmake)
endif()

if(DEALPROOF_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
