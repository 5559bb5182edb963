# Builds dealproof and its tests with current libraries, on Linux:
#   micromamba create -f environment.yml && micromamba activate dealproof
#   cmake -S . -B build -G Ninja && cmake --build build
name: dealproof
channels:
  - conda-forge
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config
  - cadical>=3
  - cli11
  - fmt>=11
  - gmock
  - gnutls
  - gtest
  - icu
  - libabseil
  - libgrpc>=1.70
  - libmicrohttpd
  - libprotobuf
  - nlohmann_json
  - openssl
  - prometheus-cpp
  - spdlog>=1.15
  - zlib
