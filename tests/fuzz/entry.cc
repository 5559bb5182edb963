// libFuzzer's way in. The build compiles it once for each target.

#include <cstddef>
#include <cstdint>

#include "tests/fuzz/fuzz.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  dealproof::testing::DEALPROOF_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
