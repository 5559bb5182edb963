#include "client/reports/levels_page.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "games/deals/dealer.h"
#include "proto/instance_proto.h"
#include "tests/laboratory/browser.h"
#include "tests/support/messages.h"

namespace dealproof::testing {
namespace {

TEST(LevelsPage, DrawsEachBoardWhenItIsNeeded) {
  std::vector<v1::GenerateResponse> levels;
  for (int number = 1; number <= 60; ++number) {
    levels.push_back(Parsed<v1::GenerateResponse>(
        "target: 0.9 out_of_reach: true win_rate { games: 9 win_rate: 0.5 low: 0.25 high: 0.75 }"));
    levels.back().set_level(number);
    *levels.back().mutable_instance() =
        ToProto(DealInstance({.preset = "tripeaks"}, number, {}, Layout{.stock = 3}), "tripeaks");
  }
  const std::optional<std::string> log =
      RunInBrowser({{"levels", LevelsPage(levels, "<i>", "good")}}, "levels_page_test.js");
  if (!log) GTEST_SKIP() << "there is no chromium on the PATH";
  EXPECT_THAT(*log, ::testing::HasSubstr("elements in the title: 0\nfits: true\n"
                                         "first: 32 cards, 18 face down\n"
                                         "last: 0 cards; Level 60: 50.0% (25.0 to 75.0); target "
                                         "90.0%, out of reach\n"
                                         "printed: 32 cards\n"));
}

}  // namespace
}  // namespace dealproof::testing
