find_package(GTest REQUIRED)

add_library(dealproof_test_support STATIC
  support/exhaustive.cc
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
  target_compile_options(${name}_test PRIVATE -O1)
  set_target_properties(${name}_test PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_link_libraries(${name}_test PRIVATE
    dealproof_test_support ${ARG_LIBRARIES} GTest::gmock_main)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
endfunction()

add_subdirectory(games)
add_subdirectory(formats)
add_subdirectory(fuzz)
add_subdirectory(reductions)
add_subdirectory(encoder)
add_subdirectory(golf_search)
add_subdirectory(the_game_search)
add_subdirectory(analysis)
add_subdirectory(laboratory)
