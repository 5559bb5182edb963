# Against an installed dealproof:  cmake -S . -B build && cmake --build build
cmake_minimum_required(VERSION 3.22)
project(dealproof_example LANGUAGES C CXX)

find_package(dealproof REQUIRED)
add_executable(solve_deal solve_deal.cc)
target_link_libraries(solve_deal PRIVATE dealproof::api)
