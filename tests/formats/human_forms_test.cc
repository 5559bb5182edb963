// A deal in any form that people keep it in is read as that deal, or refused.

#include <absl/strings/str_join.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "games/deals/dealer.h"
#include "games/rules/golf_position.h"
#include "tests/formats/reading.h"

namespace dealproof::testing {
namespace {

using Spellings = std::vector<std::string>;
using Grid = std::vector<Spellings>;

enum class Spelling { kPlain, kSuitFirst, kZeroForTen, kAceAs14, kRanks, kRanksWithZero, kCount };

std::string Spelled(Card card, Spelling spelling) {
  using enum Spelling;
  if (card == kWildCard) return "JK";
  std::string rank = ToString(Card{card.rank});
  const std::string suit = ToString(card).substr(1);
  if (rank == "T" && (spelling == kZeroForTen || spelling == kRanksWithZero)) rank = "0";
  if (rank == "A" && spelling == kAceAs14) rank = "14";
  if (spelling == kRanks || spelling == kRanksWithZero) return rank;
  return spelling == kSuitFirst ? suit + rank : rank + suit;
}

// The tableau as it lies on the table, with "-" where a card has gone.
Grid RowsOf(const GolfCards& cards, const GolfPreset& preset, Spelling spelling) {
  Grid rows(preset.rows);
  for (const std::vector<Card>& column : cards.columns) {
    for (size_t r = 0; r < rows.size(); ++r) {
      rows[r].push_back(r < column.size() ? Spelled(column[r], spelling) : "-");
    }
  }
  auto slot = cards.slots.begin();
  const bool peaks = preset.layout == GolfLayout::kTriPeaks;
  for (int row = 1; slot != cards.slots.end(); ++row) {
    rows.emplace_back();
    for (int i = peaks ? std::min(3 * row, 10) : row; i > 0; --i, ++slot) {
      rows.back().push_back(slot->card ? Spelled(*slot->card, spelling) : "-");
    }
  }
  return rows;
}

Spellings Flat(const Grid& grid) {
  Spellings all;
  for (const Spellings& line : grid) all.insert(all.end(), line.begin(), line.end());
  return all;
}

struct Form {
  std::string text;
  TextOrder order;     // All that there is to state.
  bool shows_order;    // By its keys and the lengths of its lines, or by being the usual one.
  bool adds_or_hides;  // It has a count, an unseen card, or a JK that could be two cards.
};

Form RandomForm(Random& random, const GolfCards& cards, const GolfPreset& preset, bool whole) {
  using enum TableauOrder;
  const auto spelling =
      static_cast<Spelling>(random.Below(whole ? static_cast<int>(Spelling::kCount) : 3));
  const auto tableau = static_cast<TableauOrder>(random.Between(preset.has_slots() ? 1 : 0, 2));
  Grid lines = RowsOf(cards, preset, spelling);
  if (tableau == kRowsFromBottom) std::ranges::reverse(lines);
  if (tableau == kColumns) {
    lines.clear();
    for (const std::vector<Card>& column : cards.columns) {
      lines.emplace_back(column.empty() ? 1 : 0, "-");
      for (const Card card : column) lines.back().push_back(Spelled(card, spelling));
    }
  }
  const bool one_line = whole && random.OneIn(4);
  if (one_line) lines = {Flat(lines)};
  Spellings stock;
  for (const Card card : cards.stock) stock.push_back(Spelled(card, spelling));
  const Spellings foundation = {cards.foundation ? Spelled(*cards.foundation, spelling) : "-"};
  const bool keyed = !whole || !preset.has_stock() || random.OneIn(2);
  const bool top_last = random.OneIn(4);
  const bool at_start = random.OneIn(2);
  const bool turned_first = whole && preset.has_stock() && random.OneIn(2);
  if (turned_first) stock.insert(stock.begin(), foundation[0]);
  if (top_last) std::ranges::reverse(stock);

  const int fault = random.Below(8);
  if (fault == 0) {
    Spellings& line = !stock.empty() && random.OneIn(2) ? stock : lines[random.Below(lines.size())];
    const std::array marks = {"??", "?", "##", "[]", "XX", "**", "[#]", "🂠", "00"};
    const auto first = line.begin() + random.Below(line.size());
    std::fill(first, random.OneIn(2) ? line.end() : first + 1, marks[random.Below(marks.size())]);
  }
  const std::string between =
      whole && fault != 0 && spelling != Spelling::kAceAs14 && random.OneIn(4) ? "" : " ";
  const auto line = [&](const std::string& key, const Spellings& pile) {
    return (keyed ? key : "") + absl::StrJoin(pile, between) + "\n";
  };
  std::string rest = turned_first ? "" : line("Waste: ", foundation);
  if (!stock.empty()) rest += line("Stock: ", stock);
  std::string text;
  for (const Spellings& each : lines) text += line("", each);
  if (fault == 1)
    text.insert(0, fmt::format("{}\n", random.OneIn(2) ? lines.size() : Flat(lines).size()));
  const bool usual = tableau == (preset.has_slots() ? kRows : kColumns);
  const bool shown = usual || (preset.has_slots() ? !one_line : tableau == kRows || one_line);
  return {at_start ? rest + text : text + rest,
          {tableau, top_last, keyed ? std::nullopt : std::optional(at_start)},
          shown && (!top_last || (!keyed && at_start)),
          fault < 2 || (preset.rules.wilds > 0 && between.empty() && spelling >= Spelling::kRanks)};
}

// Suits are only labels, and some forms leave them out.
std::string RanksOf(const Instance& instance) {
  return absl::StrReplaceAll(WriteDealText(instance, *UsualFormat(instance)),
                             {{"C", ""}, {"D", ""}, {"H", ""}, {"S", ""}});
}

TEST(HumanForms, OfEveryGolfPresetAreTheSameDealOrRefused) {
  Random random(12);
  for (const GolfPreset& preset : GolfPresets()) {
    int read_unaided = 0;
    for (int number = 1; number <= 400; ++number) {
      auto golf = std::get<GolfInstance>(PresetDeal(preset.name, number));
      const bool whole = !random.OneIn(4);
      GolfPosition position(golf);
      GolfPlayOrder moves;
      while (!whole && moves.size() < 9 && !position.LegalSteps().empty()) {
        moves.push_back(position.Step(position.LegalSteps()[0]));
      }
      golf = golf.After(moves);
      const Form form = RandomForm(random, golf.cards(), preset, whole);
      const auto reading = [&](const std::string& name, const TextOrder& order) -> std::string {
        try {
          return RanksOf(ReadDealText(form.text, Format::kAuto, {name}, {}, order).instance);
        } catch (const InputError& error) {
          return std::string("refused: ") + error.what();
        }
      };
      const std::string name(preset.name);
      const auto same_or_refused =
          ::testing::AnyOf(RanksOf(golf), ::testing::StartsWith("refused"));
      SCOPED_TRACE(name + "\n" + form.text);
      if (form.adds_or_hides) {
        ASSERT_THAT(reading(name, form.order), same_or_refused);
      } else {
        ASSERT_EQ(reading(name, form.order), RanksOf(golf));
      }
      if (!form.shows_order) continue;
      ASSERT_THAT(reading(name, {}), same_or_refused);
      ASSERT_THAT(reading("", {}), same_or_refused);
      read_unaided += reading(name, {}) == RanksOf(golf) ? 1 : 0;
    }
    EXPECT_GT(read_unaided, 40) << preset.name;
  }
}

TEST(HumanForms, OfEveryPresetOfTheGameAreTheSameDealOrRefused) {
  for (const std::string preset : {"the-game", "the-game-expert"}) {
    for (int players = 1; players <= 5; ++players) {
      const auto deal = std::get<TheGameInstance>(
          DealInstance({preset, TheGameOptions{.players = players}}, players));
      std::span<const int> deck = deal.deck();
      std::string hands;
      for (int player = 0; player < players; ++player, deck = deck.subspan(deal.rules().hand)) {
        hands += fmt::format("Hand: {}\n", fmt::join(deck.first(deal.rules().hand), " "));
      }
      const std::string text = fmt::format("{}Deck: {}\n", hands, fmt::join(deck, " "));
      for (const char* tops : {"", "Piles: 1 1 100 100\n", "Tops: - - - -\n"}) {
        const auto read = std::get<TheGameInstance>(Read(tops + text, {preset}).instance);
        EXPECT_EQ(read.deck(), deal.deck());
        EXPECT_EQ(read.rules(), deal.rules());
      }
      for (const std::string unseen : {"?? ??", "## ##", "[] []", "XX", "40 unseen", "0 0"}) {
        EXPECT_THAT(Refusal("Deck: 2 3 4 " + unseen, {preset}), HasSubstr("needs every card"));
        EXPECT_THAT(Refusal((hands + "Deck: ").append(unseen), {preset}),
                    HasSubstr("needs every card"));
      }
    }
  }
}

TEST(HumanForms, FiveColumnsOfSevenKeepTheirReadingAsWeWriteThem) {
  const Instance deal = DealInstance({"golf", GolfOptions{.columns = 5, .rows = 7}}, 1);
  const std::string text = WriteDealText(deal, Format::kBoard);
  const ReadDeal read = Read(text, {"golf"});
  EXPECT_EQ(CardsOf(read.instance), CardsOf(deal));
  EXPECT_THAT(read.warnings, ElementsAre(HasSubstr("--tableau rows")));
  EXPECT_THAT(Read(text, {"golf", GolfOptions{.columns = 5, .rows = 7}}).warnings, IsEmpty());
  EXPECT_EQ(ReadCards(With(text, "Talon", "Stock"), {"golf"}).columns.size(), 7);
  EXPECT_THAT(Refusal(With(text, "Talon", "Stock")), HasSubstr("--tableau rows"));
}

TEST(HumanForms, AnEmptyFoundationMustBeStated) {
  const std::string longer = With(With(kGolfOne, "Talon:", "Talon: TH"), "ns: TH", "ns: -");
  EXPECT_FALSE(ReadCards(longer).foundation);
  EXPECT_THAT(Read(longer, {"golf"}).notes, ElementsAre("the stock holds 17, where golf deals 16",
                                                        HasSubstr("any exposed card")));
  EXPECT_EQ(ReadCards(With(longer, "Foundations: -\n", "")), ReadCards(kGolfOne));
  EXPECT_THAT(Refusal(With(With(kGolfOne, "Foundations: TH\n", ""), "4H\n", "4H TH\n")),
              HasSubstr("but no foundation"));
}

TEST(HumanForms, NoUnseenCardPassesForATitleOrAPlayedSlot) {
  const std::string tableau = kGolfOne.substr(kGolfOne.find("Foundations"));
  const std::string peaks = With(TextOfDeal("tripeaks"), "4H\n", "Waste: 4H\nStock: ");
  ExpectRefusals({{"Draw pile: 16\n" + tableau, "needs every card"},
                  {"The deck is hidden\n" + tableau, "needs every card"}},
                 {"golf"});
  ExpectRefusals({{With(peaks, "2D", "--"), "slot 2 is still covered"}}, {"tripeaks"});
}

TEST(HumanForms, HashesAreCommentsBeforeTextOrBesideAWholeDeck) {
  const std::string partial = "Talon: KS\nFoundations: AS\n2S 3S\n";
  for (const std::string comment :
       {"# text\n", "## A heading here\n", "########\n", "#\n", "# 7H wins\n"}) {
    EXPECT_EQ(ReadCards(comment + partial), ReadCards(partial)) << comment;
  }
  for (const std::string marks : {"## 4S\n", "# # 4S\n", "4S #\n", "##4S5S\n"}) {
    EXPECT_THAT(Refusal(partial + marks), HasSubstr("line 4: '#")) << marks;
  }
  EXPECT_EQ(ReadCards("##\n# JD 5H\n" + kGolfOne), ReadCards(kGolfOne));
}

}  // namespace
}  // namespace dealproof::testing
