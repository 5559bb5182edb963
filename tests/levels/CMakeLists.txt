dealproof_test(levels SOURCES generate_test.cc layout_test.cc LIBRARIES dealproof_api absl::strings)
# Layouts are full of "??", which C++20 takes as it stands.
target_compile_options(levels_test PRIVATE -Wno-trigraphs)
