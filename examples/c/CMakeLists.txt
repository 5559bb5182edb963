# Against an installed dealproof:  cmake -S . -B build && cmake --build build
cmake_minimum_required(VERSION 3.22)
project(dealproof_c_example LANGUAGES C)

find_package(dealproof REQUIRED COMPONENTS c)
add_executable(call call.c)
target_link_libraries(call PRIVATE dealproof::c)
