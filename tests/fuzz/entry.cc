// libFuzzer's way in. The variable DEALPROOF_FUZZ_TARGET names the target.

#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/fuzz.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace dealproof::testing;
  static const char* const name = std::getenv("DEALPROOF_FUZZ_TARGET");
  static const FuzzTarget& target = FuzzTargets().at(name ? name : "");
  target(FuzzInput({reinterpret_cast<const char*>(data), size}));
  return 0;
}
