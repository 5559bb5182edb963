#include "games/formats/play_order_csv.h"
#include "games/rules/golf_position.h"
#include "tests/formats/reading.h"

namespace dealproof::testing {
namespace {

Draft FlagsOf(const GolfRules& rules, std::string_view preset) {
  return {
      std::string(preset),
      GolfOptions{
          rules.ranks, rules.decks, rules.wrap, rules.dead_king, rules.draw, {}, {}, rules.wilds}};
}

GolfPlayOrder SomeMoves(Random& random, const GolfInstance& golf) {
  GolfPosition position(golf);
  GolfPlayOrder moves;
  for (int left = random.Below(60); left > 0; --left) {
    const std::vector<int> steps = position.LegalSteps();
    if (steps.empty()) break;
    moves.push_back(position.Step(steps[random.OneIn(4) ? random.Below(steps.size()) : 0]));
  }
  return moves;
}

void ExpectReadsBack(const GolfInstance& golf, Format format, std::string_view preset) {
  const std::string text = WriteDealText(golf, format);
  const ReadDeal read = Read(text, FlagsOf(golf.rules(), preset));
  EXPECT_EQ(read.format, format) << text;
  EXPECT_EQ(CardsOf(read.instance), golf.cards()) << text;
  if (!RulesNotHeld(golf, format).empty()) return;
  EXPECT_EQ(std::get<GolfInstance>(Read(text).instance).rules(), golf.rules()) << text;
}

TEST(RoundTrip, OfEveryGolfPresetInMidGame) {
  Random random(1);
  for (const GolfPreset& preset : GolfPresets()) {
    for (int number = 1; number <= 100; ++number) {
      const auto deal = std::get<GolfInstance>(PresetDeal(preset.name, number));
      const GolfPlayOrder moves = SomeMoves(random, deal);
      const GolfInstance golf = deal.After(moves);
      ExpectReadsBack(golf, *UsualFormat(golf), preset.name);
      if (preset.columns > 0 && preset.rules.wilds == 0)
        ExpectReadsBack(golf, Format::kSolvitaire, preset.name);
      EXPECT_EQ(ReadPlayOrder(WritePlayOrder(moves), Game::kGolf, false).moves, PlayOrder(moves));
    }
  }
}

TEST(RoundTrip, OfPySolsBlankColumns) {
  Random random(2);
  int blanks = 0;
  for (int number = 1; number <= 300; ++number) {
    const char* preset = std::array{"golf", "black-hole", "all-in-a-row"}[number % 3];
    const auto deal = std::get<GolfInstance>(PresetDeal(preset, number));
    const GolfInstance golf = deal.After(SomeMoves(random, deal));
    std::string text = WriteDealText(golf, Format::kBoard);
    blanks += absl::StrReplaceAll({{"\n:", "\n"}}, &text);
    if (golf.size() > 0) {
      EXPECT_EQ(ReadCards(text, {preset}), golf.cards()) << text;
    }
  }
  EXPECT_GT(blanks, 100);
}

TEST(RoundTrip, OfRandomGolf) {
  Random random(3);
  int written = 0;
  for (int round = 0; round < 1000; ++round) {
    const GolfInstance golf = RandomGolf(random);
    ASSERT_EQ(UsualFormat(golf).has_value(), golf.cards().slots.empty());
    if (!UsualFormat(golf)) continue;
    ExpectReadsBack(golf, Format::kBoard, "golf");
    if (golf.rules().wilds == 0) ExpectReadsBack(golf, Format::kSolvitaire, "golf");
    ++written;
  }
  EXPECT_GT(written, 200);
}

TEST(RoundTrip, OfRandomTheGame) {
  Random random(4);
  int written = 0;
  for (int round = 0; round < 2000; ++round) {
    const TheGameInstance deal = RandomTheGame(random);
    const TheGamePlayOrder moves = RandomMidGame(random, deal).history();
    EXPECT_EQ(ReadPlayOrder(WritePlayOrder(moves), Game::kTheGame, false).moves, PlayOrder(moves));
    if (!UsualFormat(deal)) continue;
    const auto back =
        std::get<TheGameInstance>(Read(WriteDealText(deal, Format::kTheGame)).instance);
    EXPECT_EQ(back.rules(), deal.rules());
    EXPECT_EQ(back.deck(), deal.deck());
    EXPECT_EQ(RulesNotHeld(deal, Format::kTheGame), "");
    ++written;
  }
  EXPECT_GT(written, 200);
}

TEST(Writing, SaysWhatAFormatCannotHold) {
  const auto error = [](const Instance& instance, Format format) {
    return ErrorOf([&] { WriteDealText(instance, format); });
  };
  using enum Format;
  const Instance golf = PresetDeal("golf", 1);
  const auto boxed = std::get<TheGameInstance>(PresetDeal("the-game", 1));
  EXPECT_THAT(error(golf, kTheGame), HasSubstr("cannot hold a deal of Golf"));
  EXPECT_THAT(error(golf, kTriPeaks), HasSubstr("that of TriPeaks or Escalator"));
  EXPECT_THAT(error(golf, kMiniZinc), HasSubstr("cannot write minizinc"));
  EXPECT_THAT(error(PresetDeal("tripeaks", 1), kBoard), HasSubstr("a tableau of slots"));
  EXPECT_THAT(error(Read("Talon: 26S\n27S").instance, kSolvitaire), HasSubstr("over 13 ranks"));
  EXPECT_THAT(error(boxed, kBoard), HasSubstr("cannot hold a deal of The Game"));
  EXPECT_THAT(error(boxed.After(TheGamePlayOrder{{1, 15, 1}}, false), kTheGame),
              HasSubstr("moves already played"));
  TheGameRules rules = boxed.rules();
  rules.piles[1].jump = 5;
  EXPECT_THAT(error(TheGameInstance(rules, boxed.deck()), kTheGame), HasSubstr("different jumps"));
  rules.piles[0] = {PileKind::kGraph};
  EXPECT_THAT(error(TheGameInstance(rules, boxed.deck()), kTheGame), HasSubstr("transition graph"));
}

TEST(Writing, NamesTheFlagsThatGiveTheRulesBack) {
  for (const Preset& preset : Presets()) {
    const Instance instance = PresetDeal(preset.name, 1);
    const std::string sentence = RulesNotHeld(instance, *UsualFormat(instance));
    const bool assumed = preset.game == Game::kTheGame || preset.name == "golf" ||
                         preset.name == "black-hole" || preset.name == "all-in-a-row" ||
                         preset.name == "tripeaks" || preset.name == "escalator" ||
                         preset.name == "thieves";
    EXPECT_EQ(sentence.empty(), assumed) << preset.name;
    EXPECT_TRUE(assumed || sentence.ends_with("--preset " + std::string(preset.name))) << sentence;
  }
  const Draft given = {"golf-wrap", GolfOptions{.ranks = 20, .dead_king = true}};
  EXPECT_THAT(RulesNotHeld(Read(kGolfOne, given).instance, Format::kBoard),
              ::testing::EndsWith("--preset golf-dead-king --ranks 20 --wrap"));
}

}  // namespace
}  // namespace dealproof::testing
