find_package(GTest REQUIRED)

add_library(dealproof_test_support STATIC
  support/exhaustive.cc
  support/plain_chances.cc
  support/planted.cc
  support/random_instances.cc
  support/shared_files.cc)
dealproof_target(dealproof_test_support)
dealproof_batch(dealproof_test_support)
target_link_libraries(dealproof_test_support PUBLIC dealproof_games)
target_compile_definitions(dealproof_test_support PRIVATE
  DEALPROOF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# dealproof_test(NAME SOURCES a.cc ... LIBRARIES target ...) builds NAME_test and has CTest run it.
function(dealproof_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name}_test ${ARG_SOURCES})
  dealproof_target(${name}_test)
  dealproof_batch(${name}_test)
  target_compile_options(${name}_test PRIVATE -O0)
  set_target_properties(${name}_test PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_link_libraries(${name}_test PRIVATE
    dealproof_test_support ${ARG_LIBRARIES} GTest::gmock_main)
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

add_subdirectory(games)
add_subdirectory(formats)
add_subdirectory(reductions)
add_subdirectory(encoder)
add_subdirectory(golf_search)
add_subdirectory(the_game_search)
add_subdirectory(certificate)
add_subdirectory(analysis)
add_subdirectory(odds)
add_subdirectory(solver)
add_subdirectory(api)
add_subdirectory(bindings)
add_subdirectory(levels)

if(NOT DEALPROOF_GRPC)
  return()
endif()

add_library(dealproof_process_support STATIC support/process.cc)
dealproof_target(dealproof_process_support)
target_compile_options(dealproof_process_support PRIVATE -O0)
target_link_libraries(dealproof_process_support
  PUBLIC dealproof_test_support dealproof_proto dealproof_client_stubs dealproof_standard_protos)
target_compile_definitions(dealproof_process_support PRIVATE
  DEALPROOF_BINARY_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(dealproof_process_support dealproof dealproof-server)

add_subdirectory(fuzz)
add_subdirectory(laboratory)
add_subdirectory(service)
add_subdirectory(command_line)
add_subdirectory(fronts)
add_subdirectory(trials)

add_test(NAME web COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/web/run.sh" "${PROJECT_BINARY_DIR}")
set_tests_properties(web PROPERTIES COST 100)  # It is long, so CTest starts it first.
add_test(NAME installed COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/installed/check.sh" "${PROJECT_BINARY_DIR}")
add_test(NAME readme COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/installed/readme.sh" "${PROJECT_BINARY_DIR}")
add_test(NAME python COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/python/check.sh" "${PROJECT_BINARY_DIR}")
set_tests_properties(python PROPERTIES LABELS installed)
set_tests_properties(installed readme PROPERTIES LABELS installed)
