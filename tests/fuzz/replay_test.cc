// Replays the fuzzers' seeds, and the inputs that once broke something, which are named found-*.

#include <gtest/gtest.h>

#include <filesystem>

#include "tests/fuzz/fuzz.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

// Seeds should lead the fuzzer past their parser, so they must be accepted. A model is right only
// for today's encoding, and a find may be refused.
void ReplaySeeds(const std::string& folder, const FuzzTarget& target) {
  int seeds = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(SourceFile("tests/fuzz/seeds/" + folder))) {
    SCOPED_TRACE(file.path().string());
    const std::string whole = ReadWhole(file.path());
    const std::string_view input = whole;
    bool accepted = false;
    EXPECT_NO_THROW(accepted = target(FuzzInput(input)));
    const std::string name = file.path().filename();
    EXPECT_TRUE(accepted || name.ends_with("-model") || name.starts_with("found-"));
    for (size_t size = 0; size < input.size(); ++size) {
      EXPECT_NO_THROW(target(FuzzInput(input.substr(0, size)))) << "cut to " << size << " bytes";
    }
    ++seeds;
  }
  EXPECT_GT(seeds, 0);
}

TEST(FuzzSeeds, EveryTargetTakesItsSeeds) {
  for (const auto& [name, target] : FuzzTargets()) ReplaySeeds(name, target);
}

}  // namespace
}  // namespace dealproof::testing
