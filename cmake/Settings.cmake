if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

if(DEALPROOF_SANITIZE)
  add_compile_options(-fsanitize=${DEALPROOF_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${DEALPROOF_SANITIZE})
endif()

# Gives one of our own targets the include root and the warnings. Its names are hidden, so that the
# programs and the shared library can use the same objects at the same speed.
function(dealproof_target name)
  set_target_properties(${name} PROPERTIES CXX_VISIBILITY_PRESET hidden)
  target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # g++ 12 reports overlaps that cannot happen inside std::string (GCC bug 105329).
    target_compile_options(${name} PRIVATE -Wno-restrict)
  endif()
  if(DEALPROOF_WERROR)
    target_compile_options(${name} PRIVATE -Werror)
  endif()
endfunction()

# Compiles a target's files in batches. Parsing the headers of gRPC or GoogleTest is most of the
# compiler's and clang-tidy's work, and a batch pays for it once. File-local names must then be
# unique within the target.
function(dealproof_batch name)
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
endfunction()

# Adds sources to a target as one named batch. Its other sources are compiled one by one.
function(dealproof_add_batch name batch)
  target_sources(${name} PRIVATE ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${ARGN} TARGET_DIRECTORY ${name} PROPERTIES UNITY_GROUP ${batch})
endfunction()

# Sets EMBEDDED_FILES to C++ statements that return the text of the file called `name`.
function(dealproof_embed folder)
  set(statements "")
  foreach(file IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${file}")
    file(READ "${folder}/${file}" text)
    string(APPEND statements "  if (name == \"${file}\") return R\"file(${text})file\";\n")
  endforeach()
  set(EMBEDDED_FILES "${statements}" PARENT_SCOPE)
endfunction()
