# cmake --install, find_package(dealproof), and the Debian package.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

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

set(config_directory "${CMAKE_INSTALL_LIBDIR}/cmake/dealproof")
set(generated_api "${PROJECT_BINARY_DIR}/generated/dealproof/v1/dealproof")
install(TARGETS dealproof_client_stubs EXPORT dealproof-targets COMPONENT development
  INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES proto/dealproof/v1/dealproof.proto "${generated_api}.pb.h" "${generated_api}.grpc.pb.h"
  COMPONENT development DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/dealproof/v1")
install(EXPORT dealproof-targets NAMESPACE dealproof:: COMPONENT development
  DESTINATION "${config_directory}")
write_basic_package_version_file(dealproof-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/dealproof-config.cmake "${PROJECT_BINARY_DIR}/dealproof-config-version.cmake"
  COMPONENT development DESTINATION "${config_directory}")

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The dealproof authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${PROJECT_DESCRIPTION}")
set(CPACK_PACKAGE_DESCRIPTION "The command line, the gRPC server, and the generated C++ client.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Needed only to compile against the client library.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libgrpc++-dev, libprotobuf-dev, protobuf-compiler-grpc")
include(CPack)
