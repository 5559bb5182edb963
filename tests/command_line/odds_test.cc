// advise, simulate and ratings by the player good, run as a user runs them.

#include <absl/strings/str_split.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/process.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::Not;

// Won by taking the 2 and then the 3.
const char* const kLastDraw = "Talon: ??\nFoundations: 3S\n: 3H\n: 2D\n";

TEST(AdviseCommand, GivesExactChancesInProcessAndOnAServer) {
  const ScratchFolder folder;
  const ServerProcess server;
  // Drawing wins with a 6 or an 8, and one of each is out of the 48 unseen cards.
  const std::string table =
      folder.Write("t.txt", "Talon: ??\nGone: 6H 8H\nFoundations: 2S\n: 7H\n");
  for (const Arguments& where : {Arguments(), Arguments{"--server", server.address()}}) {
    const Ended advised =
        Dealproof(Joined({"advise", table, "--exact", "--csv", folder.Path("c.csv")}, where));
    EXPECT_EQ(advised.code, 0) << advised.err;
    EXPECT_THAT(advised.out, HasSubstr("12.5000%, exact"));
    EXPECT_EQ(ReadWhole(folder.Path("c.csv")),
              "card,from,chance,low,high\n??,stock,0.1250000,0.1250000,0.1250000\n");
  }
  const Ended solved = Dealproof({"solve", table});
  EXPECT_EQ(solved.code, 2);
  EXPECT_THAT(solved.err, HasSubstr("advise"));
}

TEST(AdviseCommand, ReviewsAGameAndSaysWhenItIsLostOrWon) {
  const ScratchFolder folder;
  const auto after = [&](const std::string& moves) {
    return Dealproof({"advise", folder.Write("t.txt", kLastDraw), "--played",
                      folder.Write("played.txt", moves)});
  };
  const Ended lost = after("draw 9C");
  EXPECT_EQ(lost.code, 0) << lost.err;
  EXPECT_THAT(lost.out, AllOf(HasSubstr("no chance"), HasSubstr("at move 1, draw"),
                              HasSubstr("better was 2D from column 2: 100%")));
  EXPECT_THAT(after("2D 3H").out, HasSubstr("the game is won"));
  EXPECT_THAT(after("draw").err, HasSubstr("write it after 'draw'"));
}

TEST(AdviseCommand, EstimatesSayForWhomAndExactInsists) {
  const Arguments start = {"advise", "--preset=the-game", "--deal=1", "--players=3"};
  const Ended estimated = Dealproof(start);
  EXPECT_EQ(estimated.code, 0);
  EXPECT_THAT(estimated.out, AllOf(HasSubstr("95% interval"), HasSubstr("estimates are for the")));
  EXPECT_EQ(Dealproof(Joined(start, {"--exact"})).code, 3);
  EXPECT_EQ(Dealproof({"advise", "--preset=golf", "--deal=2", "--exact", "--work-limit=1000"}).code,
            3);
}

TEST(SimulateCommand, GivesTheSameOnAnyThreadsAndServer) {
  const ScratchFolder folder;
  const ServerProcess server;
  const auto rates = [&](const Arguments& more) {
    const Ended ended = Dealproof(Joined({"simulate", "--preset=tripeaks", "--deals=5..8",
                                          "--games=150", "--csv", folder.Path("rates.csv")},
                                         more));
    EXPECT_THAT(ended.out, ContainsRegex("[0-9]+ won of 600")) << ended.err;
    return ReadWhole(folder.Path("rates.csv"));
  };
  const std::string alone = rates({"--threads=1"});
  EXPECT_THAT(alone, MatchesRegex("deal,games,wins,cards_left\n([5-8],150,[0-9]+,[0-9.]+\n){4}"));
  EXPECT_EQ(rates({"--threads=3"}), alone);
  EXPECT_EQ(rates({"--server", server.address()}), alone);
  EXPECT_NE(rates({"--seed=7"}), alone);
}

TEST(SimulateCommand, WritesAGameThatVerifyAgreesWith) {
  const ScratchFolder folder;
  for (const std::string preset : {"golf", "the-game"}) {
    const Arguments game = {"--preset", preset, "--deal=1", "--moves", folder.Path("game.csv")};
    ASSERT_EQ(Dealproof(Joined({"simulate", "--csv", folder.Path("rate.csv")}, game)).code, 0);
    const std::vector<std::string> cells =
        absl::StrSplit(ReadWhole(folder.Path("rate.csv")), absl::ByAnyChar(",.\n"));
    const std::string& left = cells.at(7);
    const Ended verified = Dealproof(Joined({"verify"}, game));
    EXPECT_EQ(verified.code, left == "0" ? 0 : 1);
    EXPECT_THAT(verified.out, HasSubstr(left == "0" ? "wins" : left + " card"));
    EXPECT_THAT(Dealproof(Joined({"simulate", "--games=2"}, game)).err,
                HasSubstr("needs one deal and one game"));
  }
}

TEST(HintCommand, SaysThatAGameIsWonAndWhatWasRated) {
  const ScratchFolder folder;
  const std::string deal = folder.Write("t.txt", "Talon: 9C\nFoundations: 3S\n: 3H\n: 2D\n");
  const Ended won = Dealproof({"hint", deal, "--played", folder.Write("p.txt", "2D 3H")});
  EXPECT_EQ(won.code, 0);
  EXPECT_THAT(won.out, AllOf(HasSubstr("Verdict: won"), Not(HasSubstr("legal move"))));
  EXPECT_THAT(Dealproof({"hint", deal, "--played", folder.Write("p.txt", "2D"), "--games=50"}).out,
              AllOf(HasSubstr("before any move"), HasSubstr("50 games")));
}

TEST(DealCommand, ListsDealsOfABandOfGoodPlay) {
  const ScratchFolder folder;
  const Ended listed = Dealproof({"deal", "--preset=tripeaks", "--winnable", "--count=2",
                                  "--good-band=easy", "--csv", folder.Path("easy.csv")});
  EXPECT_EQ(listed.code, 0) << listed.err;
  EXPECT_THAT(ReadWhole(folder.Path("easy.csv")),
              MatchesRegex("deal,verdict,band,win_rate,good_band,good_win_rate,good_low,good_high\n"
                           "([0-9]+,winnable,[a-z]+,[0-9.]+,easy(,[01][.][0-9]+){3}\n){2}"));
}

}  // namespace
}  // namespace dealproof::testing
