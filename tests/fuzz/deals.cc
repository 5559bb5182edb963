// The text formats of deals. Choices: the preset, then rule flags, then the order, then
// whether the format is left to be told, then whether cards may be unseen.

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
  GolfOptions golf;
  TheGameOptions the_game;
  for (std::optional<int>* flag :
       {&golf.ranks, &golf.decks, &golf.columns, &the_game.hand, &the_game.play}) {
    if (const int value = input.Choose(20); value > 0) *flag = value < 18 ? value : 18 - value;
  }
  if (golf != GolfOptions()) given.options = golf;
  if (the_game != TheGameOptions()) given.options = the_game;
  return given;
}

TextOrder ChooseOrder(FuzzInput& input) {
  TextOrder order;
  if (const int tableau = input.Choose(4); tableau > 0)
    order.tableau = static_cast<TableauOrder>(tableau - 1);
  for (std::optional<bool>* flag : {&order.stock_top_last, &order.stock_at_start}) {
    if (const int value = input.Choose(3); value > 0) *flag = value == 2;
  }
  return order;
}

void CheckGolfReadsBack(const ReadDeal& read, Format format) {
  const auto& golf = std::get<GolfInstance>(read.instance);
  const std::string text = WriteDealText(golf, format);
  const Draft given = {read.preset, GolfOptions{.ranks = golf.rules().ranks,
                                                .decks = golf.rules().decks,
                                                .wilds = golf.rules().wilds}};
  const auto back = std::get<GolfInstance>(ReadDealText(text, format, given, kFuzzLimits).instance);
  GolfCards held = golf.cards();
  if (format == Format::kSolvitaire) {
    held.face_down.reset();
    held.gone.clear();
  }
  Require(back.cards() == held && back.rules() == golf.rules(), "Golf reads back");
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
    Require(back.deck() == deal->deck() && back.rules() == deal->rules() &&
                back.start() == deal->start(),
            "The Game reads back");
    return;
  }
  CheckGolfReadsBack(read, format);
  const GolfRules& rules = std::get<GolfInstance>(read.instance).rules();
  if (format == Format::kBoard && rules.ranks <= kUsualRanks && rules.wilds == 0) {
    CheckGolfReadsBack(read, Format::kSolvitaire);
  }
}

}  // namespace

bool FuzzDeal(FuzzInput input, Format format) {
  const Draft given = ChooseDraft(input);
  const TextOrder order = ChooseOrder(input);
  if (input.Choose(2) == 1) format = Format::kAuto;
  const auto unseen = static_cast<UnseenCards>(input.Choose(2));
  std::optional<ReadDeal> read;
  Accepts([&] {
    const std::string text = CleanText(input.body());
    DetectFormat(text, given);
    read = ReadDealText(text, format, given, kFuzzLimits, order, unseen);
  });
  if (read) {
    Require(unseen == UnseenCards::kAllowed || read->stand_ins.empty(),
            "no stand-in for a verdict");
    CheckReadsBack(*read);
    Random random(1);
    PartialDeal{read->instance, read->stand_ins}.Shuffled(random);
  }
  return read.has_value();
}

}  // namespace dealproof::testing
