// Replays the fuzzers' seeds, and the inputs that once broke something, which are named found-*.

#include <gtest/gtest.h>

#include <filesystem>

#include "tests/fuzz/fuzz.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

// Seeds should lead the fuzzer past their parser, so they must be accepted. A model is right only
// for today's encoding, and a find may be refused.
void ReplaySeeds(const std::string& folder, bool (*target)(std::string_view)) {
  int seeds = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(SourceFile("tests/fuzz/seeds/" + folder))) {
    SCOPED_TRACE(file.path().string());
    const std::string input = ReadWhole(file.path());
    bool accepted = false;
    EXPECT_NO_THROW(accepted = target(input));
    const std::string name = file.path().filename();
    EXPECT_TRUE(accepted || name.ends_with("-model") || name.starts_with("found-"));
    for (size_t size = 0; size < input.size(); ++size) {
      EXPECT_NO_THROW(target(input.substr(0, size))) << "cut to " << size << " bytes";
    }
    ++seeds;
  }
  EXPECT_GT(seeds, 0);
}

TEST(FuzzSeeds, Deals) { ReplaySeeds("deals", FuzzDeals); }
TEST(FuzzSeeds, Csv) { ReplaySeeds("csv", FuzzCsv); }
TEST(FuzzSeeds, Problems) { ReplaySeeds("problems", FuzzProblems); }
TEST(FuzzSeeds, Requests) { ReplaySeeds("requests", FuzzRequests); }

}  // namespace
}  // namespace dealproof::testing
