# cmake --install, find_package(dealproof), and the Debian package.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(config_directory "${CMAKE_INSTALL_LIBDIR}/cmake/dealproof")
write_basic_package_version_file(dealproof-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/dealproof-config.cmake "${PROJECT_BINARY_DIR}/dealproof-config-version.cmake"
  COMPONENT development DESTINATION "${config_directory}")

install(TARGETS dealproof_c EXPORT dealproof-c-targets
  LIBRARY COMPONENT library NAMELINK_COMPONENT development
  INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES bindings/c/dealproof.h TYPE INCLUDE COMPONENT development)
install(EXPORT dealproof-c-targets NAMESPACE dealproof:: COMPONENT development
  DESTINATION "${config_directory}")
# Its paths are relative, so that it holds under any prefix.
file(RELATIVE_PATH include_from_lib "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(bindings/c/dealproof.pc.in dealproof.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/dealproof.pc" COMPONENT development
  DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(NOT DEALPROOF_GRPC)
  return()
endif()

install(TARGETS dealproof dealproof-server COMPONENT programs)
foreach(program dealproof dealproof-server)
  install(FILES client/dealproof.bash RENAME ${program} COMPONENT programs
    DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
endforeach()
install(FILES LICENSE RENAME copyright COMPONENT programs DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES proto/service_config.json COMPONENT development
  DESTINATION "${CMAKE_INSTALL_DATADIR}/dealproof")
install(FILES README.md COMPONENT docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(DIRECTORY docs examples COMPONENT docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")

set(generated_api "${PROJECT_BINARY_DIR}/generated/dealproof/v1/dealproof")
install(TARGETS dealproof_client_stubs EXPORT dealproof-targets COMPONENT development
  INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES proto/dealproof/v1/dealproof.proto "${generated_api}.pb.h" "${generated_api}.grpc.pb.h"
  COMPONENT development DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/dealproof/v1")
install(EXPORT dealproof-targets NAMESPACE dealproof:: COMPONENT development
  DESTINATION "${config_directory}")

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The dealproof authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${PROJECT_DESCRIPTION}")
set(CPACK_PACKAGE_DESCRIPTION
  "The command line, the gRPC server, the C library, and the generated C++ client.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# Needed only to compile against the client library.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libgrpc++-dev, libprotobuf-dev, protobuf-compiler-grpc")
include(CPack)
