add_library(dealproof_c SHARED
  c/dealproof.cc
  c/thread_host.cc
  c/wire.cc)
dealproof_target(dealproof_c)
dealproof_batch(dealproof_c)
target_include_directories(dealproof_c INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/c>")
target_link_libraries(dealproof_c PRIVATE
  dealproof_private_messages dealproof_api nlohmann_json::nlohmann_json)
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/c/exports.map")
# Protobuf keeps pointers into the library, so dlclose must leave it in memory.
target_link_options(dealproof_c PRIVATE
  "LINKER:--version-script=${exports}" LINKER:--wrap=getenv LINKER:-z,nodelete)
set_target_properties(dealproof_c PROPERTIES
  OUTPUT_NAME dealproof EXPORT_NAME c VERSION ${PROJECT_VERSION} SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}" LINK_DEPENDS "${exports}")
add_library(dealproof::c ALIAS dealproof_c)

# Protobuf has one registry for a process, and aborts when a file or a message is entered twice. A
# host may have entered ours, perhaps of another version. So the library has the messages under
# another package's name, and a macro gives them back the C++ namespace that api/ was compiled for.
set(public_proto "${PROJECT_SOURCE_DIR}/proto/dealproof/v1/dealproof.proto")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${public_proto}")
file(READ "${public_proto}" text)
string(REPLACE "package dealproof.v1;" "package dealproof.v1_private;" text "${text}")
file(CONFIGURE OUTPUT dealproof/v1_private/dealproof.proto CONTENT "@text@" @ONLY)
add_library(dealproof_private_messages OBJECT)
dealproof_generate(dealproof_private_messages MESSAGES "${CMAKE_CURRENT_BINARY_DIR}"
  dealproof/v1_private/dealproof)
target_compile_definitions(dealproof_private_messages PRIVATE v1_private=v1)
target_compile_options(dealproof_private_messages PRIVATE -O1)
