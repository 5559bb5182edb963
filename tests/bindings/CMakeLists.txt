# It has the generated messages too, as a host of the library may.
dealproof_test(c_library SOURCES c_library_test.cc LIBRARIES dealproof::c dealproof_messages)

# So that these are linted. The tests "installed" and "python" build them as a user would.
add_library(example_c OBJECT EXCLUDE_FROM_ALL ../../examples/c/call.c)
target_link_libraries(example_c PRIVATE dealproof::c)
find_package(PkgConfig REQUIRED)
pkg_check_modules(python3 QUIET IMPORTED_TARGET python3>=3.10)
if(python3_FOUND)
  add_library(python_module OBJECT EXCLUDE_FROM_ALL ../../bindings/python/native/calls.cc
    ../../bindings/python/native/decode.cc ../../bindings/python/native/module.cc)
  dealproof_target(python_module)
  dealproof_batch(python_module)
  target_link_libraries(python_module PRIVATE PkgConfig::python3)
endif()
