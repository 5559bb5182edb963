#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "games/rules/input_error.h"
#include "proto/instance_json.h"
#include "proto/instance_proto.h"
#include "tests/support/random_instances.h"
#include "tests/support/requests.h"

namespace dealproof::testing {
namespace {

using ::testing::HasSubstr;

Instance FromText(const std::string& text, const std::string& overrides = "") {
  auto message = Parsed<v1::Instance>(overrides);
  message.set_text(text);
  return ResolveInstance(message).instance;
}

std::string JsonRefusal(const std::string& text) {
  try {
    FromText(text, R"(format: "json")");
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(InstanceJson, RoundTripsEveryInstance) {
  Random random(4);
  for (int round = 0; round < 300; ++round) {
    const GolfInstance golf = RandomGolf(random);
    const auto golf_back = std::get<GolfInstance>(FromText(ToJson(ToProto(golf, "black-hole"))));
    ASSERT_EQ(golf_back.rules(), golf.rules());
    ASSERT_EQ(golf_back.cards(), golf.cards());
    const TheGameInstance game = RandomTheGame(random);
    const auto game_back = std::get<TheGameInstance>(FromText(ToJson(ToProto(game))));
    ASSERT_EQ(game_back.rules(), game.rules());
    ASSERT_EQ(game_back.deck(), game.deck());
  }
}

TEST(InstanceJson, FlagsOverrideTheFileAndTheFileThePreset) {
  const std::string file = R"({"preset": "the-game-expert", "deal": "1", "the_game_rules":
      {"hand": 5, "piles": [{"kind": "PILE_KIND_ASCENDING", "jump": 3}]}})";
  const TheGameRules rules =
      std::get<TheGameInstance>(FromText(file, "the_game_rules { jump: 0 }")).rules();
  EXPECT_EQ(rules.play, 3);
  EXPECT_EQ(rules.hand, 5);
  EXPECT_EQ(rules.piles, (std::vector<Pile>{{PileKind::kAscending, 0}}));
}

TEST(InstanceJson, RefusalsNameTheCause) {
  EXPECT_EQ(JsonRefusal(R"({"golfRules": {"warp": true}})"),
            "golf_rules: unknown key 'warp'; did you mean 'wrap'?");
  EXPECT_THAT(JsonRefusal(R"({"golfRules": {"draw": "DRAW_RULE_ANYTIME"}})"),
              HasSubstr("did you mean 'DRAW_RULE_ANY_TIME'?"));
  EXPECT_THAT(JsonRefusal(R"({"golf_rules": {}, "golfRules": {}})"), HasSubstr("appears twice"));
  EXPECT_THAT(JsonRefusal("{\n\"preset\": golf}"), HasSubstr("line 2: not valid JSON"));
  EXPECT_THAT(JsonRefusal(R"({"preset": "golf")"), HasSubstr("ends too early"));
  EXPECT_THAT(JsonRefusal(R"({"golfRules": {"ranks": "many"}})"), HasSubstr("many"));
  EXPECT_THAT(JsonRefusal(R"({"golf": {"stock": ["7X"]}})"), HasSubstr("golf.stock[0]: '7X'"));
  EXPECT_THAT(JsonRefusal(R"({"text": "{\"preset\": \"golf\"}"})"), HasSubstr("JSON again"));
  EXPECT_THAT(JsonRefusal(R"({"theGame": {"deck": )" + std::string(100'000, '[')),
              HasSubstr("the_game.deck: a list within a list"));
  EXPECT_THAT(JsonRefusal(R"({"golf": {"stock": ["7H", null]}})"), HasSubstr("unseen card"));
  EXPECT_THAT(JsonRefusal("[1]"), HasSubstr("not a list"));
}

}  // namespace
}  // namespace dealproof::testing
