// Generate, checked by the other calls, and its parts.

#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "api/calls.h"
#include "games/replay/replay.h"
#include "proto/instance_proto.h"
#include "proto/play_order_proto.h"
#include "solver/levels/deck.h"
#include "solver/levels/practice.h"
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

TEST(Planting, LaysOutALegalWinUnderEveryRule) {
  Random random(1);
  int planted = 0;
  for (int round = 0; round < 200; ++round) {
    auto message = Parsed<v1::Instance>("deal: '1'");
    message.mutable_layout()->set_text(round % 2 == 0
                                           ? ReadWhole(SourceFile("examples/layouts/diamond.json"))
                                       : round % 3 == 0 ? "Foundations: -\n: ?? ?? ??\n: ?? ??\n"
                                                        : ": ?? ?? ??\n: ?? ??\n: ??\n");
    message.mutable_layout()->set_stock(random.Between(3, 12));
    v1::GolfRules& rules = *message.mutable_golf_rules();
    rules.set_wrap(random.OneIn(2));
    rules.set_dead_king(random.OneIn(2));
    rules.set_draw(random.OneIn(2) ? v1::DRAW_RULE_ANY_TIME : v1::DRAW_RULE_WHEN_STUCK);
    rules.set_wilds(random.Below(4));
    const auto deck =
        levels::DeckOf(std::get<GolfInstance>(ResolveInstance(message).instance), false);
    levels::Start start = deck->Plant(0, random);
    if (start.win) {
      ++planted;
      ASSERT_EQ(Replay(deck->Deal(start.cards), *start.win).outcome, Outcome::kWins) << round;
    }
    for (int change = 0; change < 30; ++change) deck->Change(start.cards, random);
    const std::vector<std::string> between_wilds =
        absl::StrSplit(ToProto(deck->Deal(start.cards)).golf().ShortDebugString(), "JK");
    ASSERT_EQ(between_wilds.size(), rules.wilds() + 1);
  }
  EXPECT_GT(planted, 190);
}

TEST(Generate, MakesLevelsOfEveryKindOfGame) {
  for (const auto& [rules, player] : std::vector<std::pair<std::string, std::string>>{
           {"preset: 'golf'", "CASUAL"},
           {"preset: 'golf-dead-king'", "GOOD"},
           {"preset: 'golf-iwamoto'", "CASUAL"},
           {"preset: 'thieves'", "GOOD"},
           {"preset: 'black-hole' golf_rules { ranks: 7 }", "GOOD"},
           {"preset: 'all-in-a-row' golf_rules { ranks: 7 }", "CASUAL"},
           {"preset: 'the-game'", "CASUAL"},
           {"preset: 'the-game' the_game_rules { players: 3 cards { lowest: 1 highest: 60 } }",
            "CASUAL"}}) {
    const std::string by = " player: PLAYER_" + player;
    const v1::GenerateResponse level =
        Generated(fmt::format("instance {{ {} }} {} win_rate: 0.5 games: 300", rules, by))[0];
    EXPECT_NEAR(Simulated(level, "games: 500 options { seed: 1 }" + by).win_rate(), 0.5, 0.12)
        << rules;
    if (level.instance().preset() != "black-hole") continue;
    EXPECT_EQ(level.instance().golf().foundation(), "AS");
  }
}

TEST(Practice, WinsAsOftenAsTheReplayedGames) {
  for (const v1::GenerateResponse& level :
       Generated("instance { preset: 'tripeaks' golf_rules { wilds: 2 } } win_rate: 0.6 games: 50 "
                 "count: 2")) {
    const PartialDeal deal = ResolveInstance(level.instance()).partial();
    const auto practice = levels::NewPractice(deal, odds::Player::kGood, {});
    double wins = 0;
    for (int game = 0; game < 3000; ++game) {
      const odds::PlayedGame played = practice->Next();
      ASSERT_EQ(Replay(deal.instance, played.moves).cards_left, played.cards_left);
      wins += played.cards_left == 0 ? 1 : 0;
    }
    EXPECT_NEAR(wins / 3000, Simulated(level, "games: 3000").win_rate(), 0.04);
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
