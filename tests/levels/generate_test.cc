// Generate, checked by the other calls.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "api/calls.h"
#include "games/replay/replay.h"
#include "proto/instance_proto.h"
#include "proto/play_order_proto.h"
#include "tests/support/messages.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

using Levels = std::vector<v1::GenerateResponse>;

// Computes each window of a series backwards, as threads might.
struct BackwardsHost : api::Host {
  void Run(const api::Series& series, const StopSignal& stop) override {
    for (uint64_t first = 0; first < series.count; first += series.window) {
      const uint64_t end = std::min<uint64_t>(series.count, first + series.window);
      for (uint64_t item = end; item > first; --item) series.compute(item - 1, stop);
      series.consume(first, end);
    }
  }
};

Levels Generated(const std::string& text, const std::string& example = "", api::Host&& host = {}) {
  auto request = Parsed<v1::GenerateRequest>(text);
  if (!example.empty()) {
    request.mutable_instance()->mutable_layout()->set_text(
        ReadWhole(SourceFile("examples/layouts/" + example)));
  }
  Levels levels;
  api::Generate(request, {{}, host, {}}, [&](const v1::GenerateResponse& level) {
    const Instance instance =
        ResolveInstance(level.instance()).instance;  // So it keeps to the deck.
    EXPECT_EQ(Replay(instance, FromProto(level.play_order(), GameOf(instance))).outcome,
              Outcome::kWins);
    EXPECT_EQ(level.level(), levels.size() + 1);
    levels.push_back(level);
  });
  return levels;
}

v1::WinRate Simulated(const v1::GenerateResponse& level, const std::string& text) {
  auto request = Parsed<v1::SimulateRequest>(text);
  *request.add_instances() = level.instance();
  api::Host host;
  v1::WinRate total;
  api::Simulate(request, {{}, host, {}}, [&](const auto& response) { total = response.total(); });
  return total;
}

std::string Bytes(const Levels& levels) {
  std::string bytes;
  for (const v1::GenerateResponse& level : levels) bytes += level.ShortDebugString() + "\n";
  return bytes;
}

std::string GenerateRefusal(const std::string& request) {
  try {
    Generated(request);
  } catch (const InputError& error) {
    return error.what();
  }
  return "it was done";
}

TEST(Generate, FollowsTheCurveInOtherGames) {
  const Levels levels =
      Generated("instance { layout { stock: 12 } } win_rate: 0.9 last_win_rate: 0.15 count: 4",
                "diamond.json");
  ASSERT_EQ(levels.size(), 4);
  for (double target = 0.9; const v1::GenerateResponse& level : levels) {
    EXPECT_NEAR(level.target(), target, 1e-12);
    EXPECT_NEAR(Simulated(level, "games: 2000 options { seed: 99 }").win_rate(), target, 0.05);
    EXPECT_EQ(Simulated(level, "games: 2000").ShortDebugString(),
              level.win_rate().ShortDebugString());
    EXPECT_FALSE(level.out_of_reach());
    EXPECT_EQ(level.instance().golf().stock_size(), 12);
    EXPECT_EQ(level.instance().golf().slots(24).y(), 4);
    target -= 0.25;
  }
}

TEST(Generate, MakesLevelsOfEveryKindOfGame) {
  for (const std::string rules : {"preset: 'golf'", "preset: 'golf-dead-king'",
                                  "preset: 'golf-iwamoto'", "preset: 'the-game'"}) {
    const v1::GenerateResponse level =
        Generated("instance {" + rules + "} player: PLAYER_CASUAL win_rate: 0.5 games: 300")[0];
    EXPECT_NEAR(Simulated(level, "player: PLAYER_CASUAL games: 1000").win_rate(), 0.5, 0.12)
        << rules;
    if (level.instance().preset() != "black-hole") continue;
    EXPECT_EQ(level.instance().golf().foundation(), "AS");
  }
}

TEST(Generate, ProvesLevelsThatThePlayerNeverWins) {
  for (const std::string preset : {"golf-iwamoto", "the-game"}) {
    for (const auto& level :
         Generated("instance { preset: '" + preset +
                   "' } player: PLAYER_CASUAL win_rate: 0 games: 100 count: 3")) {
      EXPECT_LE(level.win_rate().win_rate(), 0.1);
    }
  }
}

// It has so few levels that some must be built twice.
const char* const kTiny = R"(instance { preset: "golf" golf_rules { ranks: 4 }
    layout { text: ": ?? ??" stock: 0 } } win_rate: 1 games: 10)";

TEST(Generate, MakesNoTwoAlikeAndSaysWhenThereAreNoMore) {
  // Of three cards in a row among four ranks, each one from the last, there are 10.
  std::set<std::string> ranks;
  for (const v1::GenerateResponse& level : Generated(kTiny + std::string(" count: 10"))) {
    const v1::GolfCards& golf = level.instance().golf();
    ranks.insert({golf.foundation()[0], golf.columns(0).cards(0)[0], golf.columns(0).cards(1)[0]});
  }
  EXPECT_EQ(ranks.size(), 10);
  EXPECT_EQ(GenerateRefusal(kTiny + std::string(" count: 11")),
            "count: no winnable level was found beside the first 10");
}

TEST(Generate, DependsOnTheSeedAndNotOnTheOrderOfWork) {
  for (const std::string& request :
       {kTiny + std::string(" count: 9"),
        std::string("instance { preset: 'tripeaks' } win_rate: 0.5 games: 50 count: 5")}) {
    const std::string levels = Bytes(Generated(request));
    EXPECT_EQ(Bytes(Generated(request, "", BackwardsHost())), levels);
    EXPECT_NE(Bytes(Generated(request + " options { seed: 1 }")), levels);
  }
}

TEST(Generate, GivesTheNearestToATargetOutOfReach) {
  // With no stock and one column there is no choice to make, so a winnable level is always won.
  const v1::GenerateResponse level = Generated(
      "instance { layout { text: ': ?? ?? ?? ??' stock: 0 } } win_rate: 0.3 games: 100")[0];
  EXPECT_TRUE(level.out_of_reach());
  EXPECT_EQ(level.win_rate().win_rate(), 1);
}

TEST(Generate, RefusesWhatItCannotDo) {
  const std::string golf = "instance { preset: 'golf' } ";
  EXPECT_THAT(GenerateRefusal(golf), ::testing::StartsWith("win_rate: is required"));
  EXPECT_THAT(GenerateRefusal(golf + "win_rate: nan"), ::testing::StartsWith("win_rate: nan"));
  EXPECT_THAT(GenerateRefusal(golf + "win_rate: 1 last_win_rate: 15"),
              ::testing::StartsWith("last_win_rate: 15"));
  EXPECT_THAT(GenerateRefusal(golf + "win_rate: 1 count: 0"), ::testing::StartsWith("count"));
  EXPECT_THAT(GenerateRefusal("instance { preset: 'golf' deal: '3' } win_rate: 1"),
              ::testing::StartsWith("instance.deal"));
  EXPECT_THAT(GenerateRefusal("instance { golf_rules { ranks: 1 } layout { text: ': ??' } } "
                              "win_rate: 1 games: 5"),
              ::testing::StartsWith("instance: no winnable level"));
  EXPECT_THROW(Generated(golf + "win_rate: 0.5 options { time_limit_seconds: 1e-9 }"),
               api::CallError);
}

}  // namespace
}  // namespace dealproof::testing
