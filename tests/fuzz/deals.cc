// The text formats of deals. Choices: the preset, then flags.

#include <optional>

#include "games/formats/deal_text.h"
#include "games/formats/text.h"
#include "tests/fuzz/fuzz.h"

namespace dealproof::testing {
namespace {

Draft ChooseDraft(FuzzInput& input) {
  Draft given;
  if (const int preset = input.Choose(Presets().size() + 1); preset > 0) {
    given.preset = Presets()[preset - 1].name;
  }
  for (std::optional<int>* flag : {&given.golf.ranks, &given.golf.decks, &given.golf.columns,
                                   &given.the_game.hand, &given.the_game.play}) {
    if (const int value = input.Choose(20); value > 0) *flag = value < 18 ? value : 18 - value;
  }
  return given;
}

void CheckGolfReadsBack(const ReadDeal& read, Format format) {
  const auto& golf = std::get<GolfInstance>(read.instance);
  const std::string text = WriteDealText(golf, format);
  const Draft given = {read.preset, {golf.rules().ranks, golf.rules().decks}};
  const auto back = std::get<GolfInstance>(ReadDealText(text, format, given, kFuzzLimits).instance);
  Require(back.cards() == golf.cards() && back.rules() == golf.rules(), "Golf reads back");
  if (!RulesNotHeld(golf, format).empty()) return;
  Require(std::get<GolfInstance>(ReadDealText(text, Format::kAuto, {}).instance).cards() ==
              golf.cards(),
          "Golf reads back without flags");
}

void CheckReadsBack(const ReadDeal& read) {
  const Format format = UsualFormat(read.instance).value();
  if (const auto* deal = std::get_if<TheGameInstance>(&read.instance)) {
    const auto back = std::get<TheGameInstance>(
        ReadDealText(WriteDealText(*deal, format), Format::kAuto, {}).instance);
    Require(back.deck() == deal->deck() && back.rules() == deal->rules(), "The Game reads back");
    return;
  }
  CheckGolfReadsBack(read, format);
  if (format == Format::kBoard &&
      std::get<GolfInstance>(read.instance).rules().ranks <= kUsualRanks) {
    CheckGolfReadsBack(read, Format::kSolvitaire);
  }
}

}  // namespace

bool FuzzDeal(FuzzInput input, Format format) {
  const Draft given = ChooseDraft(input);
  std::optional<ReadDeal> read;
  Accepts([&] {
    const std::string text = CleanText(input.body());
    DetectFormat(text, given);
    read = ReadDealText(text, format, given, kFuzzLimits);
  });
  if (read) CheckReadsBack(*read);
  return read.has_value();
}

}  // namespace dealproof::testing
