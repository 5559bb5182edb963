// Layouts, and slots with places on the screen.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "games/formats/deal_text.h"
#include "proto/instance_json.h"
#include "proto/instance_proto.h"
#include "tests/support/messages.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Resolved Dealt(const std::string& layout, const std::string& rest = "", int number = 1) {
  auto message = Parsed<v1::Instance>(rest);
  message.set_deal(std::to_string(number));
  if (!layout.empty()) message.mutable_layout()->set_text(layout);
  return ResolveInstance(message);
}

GolfCards CardsIn(const Resolved& deal) { return std::get<GolfInstance>(deal.instance).cards(); }

std::string Example(const std::string& name) { return ReadWhole(SourceFile("examples/" + name)); }

std::string RefusalOf(const std::string& layout, const std::string& rest = "") {
  try {
    Dealt(layout, rest);
  } catch (const InputError& error) {
    return error.what();
  }
  return "it was dealt";
}

std::string Slots(const std::string& slots, const std::string& keys = "") {
  return fmt::format(R"({{"golf": {{{} "slots": [{}]}}}})", keys, slots);
}

std::vector<std::vector<int>> CoversIn(const Resolved& deal) {
  std::vector<std::vector<int>> covers;
  for (const GolfSlot& slot : CardsIn(deal).slots) covers.push_back(slot.covered_by);
  return covers;
}

TEST(Layout, OfAPresetsOwnShapeGivesThePresetsDeals) {
  for (const std::string preset : {"golf", "tripeaks", "escalator", "double-golf", "thieves"}) {
    const std::string named = fmt::format("preset: '{}'", preset);
    const Instance other = Dealt("", named, 7).instance;
    for (const std::string& file :
         {WriteDealText(other, *UsualFormat(other)), ToJson(ToProto(other, preset))}) {
      for (const int number : {1, 40'000}) {
        EXPECT_EQ(CardsIn(Dealt(file, named, number)), CardsIn(Dealt("", named, number))) << file;
      }
    }
  }
  GolfCards by_places = CardsIn(Dealt(Example("layouts/three-peaks.json")));
  by_places.places.clear();
  EXPECT_EQ(by_places, CardsIn(Dealt("", "preset: 'tripeaks'")));
}

TEST(Layout, MayHaveAnotherDeckThanTheDealThatItIsTakenFrom) {
  std::string list;
  for (const int length : {3, 6, 9, 10, 1, 23}) {
    list += fmt::format("{}\n", fmt::join(std::vector<std::string>(length, "??"), " "));
  }
  for (const std::string rules : {"golf_rules { wilds: 1 }", "golf_rules { decks: 2 }"}) {
    const GolfCards wanted = CardsIn(Dealt("", rules + " preset: 'tripeaks' layout { stock: 23 }"));
    EXPECT_EQ(CardsIn(Dealt(Example("tripeaks.txt"), rules)), wanted);
    EXPECT_EQ(CardsIn(Dealt(list, rules)), wanted);
  }
  EXPECT_EQ(CardsIn(Dealt(Example("layouts/stairs.txt"), "preset: 'tripeaks'")).columns.size(), 6);
}

// Deal 1 starts JD 2D 9H JC 5D 7H 7C 5H. These cards never change.
TEST(Layout, DealsAsSpecified) {
  const std::string uneven = "Talon: 2 unseen\nFoundations: ??\n: ??\n: <??> ?? ??\n: ??\n";
  EXPECT_EQ(WriteDealText(Dealt(uneven).instance, Format::kBoard),
            "Talon: 7C 5H\nFoundations: 7H\nJD\n<2D> JC 5D\n9H\n");
  EXPECT_EQ(WriteDealText(Dealt(uneven, "layout { stock: 0 }").instance, Format::kBoard),
            "Foundations: 7H\nJD\n<2D> JC 5D\n9H\n");
  EXPECT_EQ(WriteDealText(Dealt(uneven, "golf_rules { wilds: 2 }").instance, Format::kBoard),
            "Talon: 6D JK\nFoundations: 3D\nJS\n<7S> 6H 4D\nJK\n");
  const GolfCards usual = CardsIn(Dealt("", "preset: 'golf'"));
  const GolfCards shorter = CardsIn(Dealt("", "preset: 'golf' layout { stock: 3 }"));
  EXPECT_EQ(shorter.columns, usual.columns);
  EXPECT_EQ(shorter.stock, std::vector(usual.stock.begin(), usual.stock.begin() + 3));
}

TEST(Layout, HasEveryWildCardAndInAnyPlace) {
  std::set<size_t> places;
  for (int number = 1; number <= 60; ++number) {
    const GolfCards cards =
        CardsIn(Dealt(": ?? ?? ??", "golf_rules { wilds: 2 } layout { stock: 4 }", number));
    std::vector<Card> all = cards.columns[0];
    all.push_back(*cards.foundation);
    all.insert(all.end(), cards.stock.begin(), cards.stock.end());
    ASSERT_EQ(std::ranges::count(all, kWildCard), 2);
    for (size_t i = 0; i < all.size(); ++i) {
      if (all[i] == kWildCard) places.insert(i);
    }
  }
  EXPECT_EQ(places.size(), 8);
}

TEST(Layout, TakesWhatItLeavesOutFromThePreset) {
  const Resolved peaks = Dealt(
      "?? ?? ??\n?? ?? ?? ?? ?? ??\n?? ?? ?? ?? ?? ?? ?? ?? ??\n?? ?? ?? ?? ?? ?? ?? ?? ?? ??\n");
  EXPECT_EQ(peaks.preset, "tripeaks");
  EXPECT_EQ(CardsIn(peaks), CardsIn(Dealt("", "preset: 'tripeaks'")));
  const GolfCards open = CardsIn(Dealt(": ?? ??\n: ??", "preset: 'all-in-a-row'"));
  EXPECT_EQ(open.foundation, std::nullopt);
  EXPECT_THAT(open.stock, IsEmpty());
  EXPECT_EQ(CardsIn(Dealt("Foundations: -\n: ?? ??\n")).foundation, std::nullopt);
  EXPECT_EQ(CardsIn(Dealt(R"({"tableau piles": [["??"], ["??"]], "stock": ["??"], "hole": "??"})"))
                .stock.size(),
            1);
  const Resolved wall = Dealt(Example("layouts/wall.json"), "golf_rules { wrap: false }");
  EXPECT_EQ(std::get<GolfInstance>(wall.instance).rules(), GolfRules{.decks = 2});
}

TEST(Places, GiveTheCoversByOrderOrByLayer) {
  const std::string pixels = R"("cardWidth": 70, "cardHeight": 100,)";
  // The last touches the second, and overlaps it by only a pixel.
  EXPECT_THAT(
      CoversIn(Dealt(Slots(R"({"x": 35, "y": 0}, {"x": 0, "y": 50}, {"x": 69, "y": 50})", pixels))),
      ElementsAre(ElementsAre(2, 3), IsEmpty(), IsEmpty()));
  const Resolved layered = Dealt(Slots(
      R"({"x": 35, "y": 0, "layer": 2}, {"x": 0, "y": -50, "layer": 1}, {"x": 20, "y": -50, "layer": 1})",
      pixels));
  EXPECT_THAT(CoversIn(layered), ElementsAre(IsEmpty(), ElementsAre(1), ElementsAre(1)));
  EXPECT_THAT(layered.notes, Contains(HasSubstr("slots 2 and 3 overlap in one layer")));
  EXPECT_EQ(CardsIn(layered).places[0], (ScreenPlace{0.5, 0, 2}));
  EXPECT_THAT(CoversIn(Dealt(Slots(R"({"x": 0, "y": 0}, {"x": 0, "y": 0, "coveredBy": [1]})"))),
              ElementsAre(IsEmpty(), ElementsAre(1)));
}

TEST(Places, AndFacesOutliveWritingAndReading) {
  const std::string side_by_side =
      Slots(R"({"x": 0, "y": 0, "layer": 0}, {"x": 0.5, "y": 0, "layer": 0})");
  for (const std::string& layout : {Example("layouts/twin-towers.json"), side_by_side}) {
    const Resolved dealt = Dealt(layout);
    v1::Instance file;
    file.set_text(ToJson(ToProto(dealt.instance, dealt.preset)));
    EXPECT_EQ(CardsIn(ResolveInstance(file)), CardsIn(dealt));
  }
  EXPECT_EQ(CardsIn(Dealt(Example("layouts/twin-towers.json"))).face_down->size(), 18);
  const Instance peaks = Dealt(Example("layouts/three-peaks.json")).instance;
  EXPECT_EQ(UsualFormat(peaks), std::nullopt);
  EXPECT_THAT(RulesNotHeld(peaks, Format::kTriPeaks), HasSubstr("cannot hold the places"));
}

TEST(Slots, WithNoPresetSayWhoseRulesTheyGot) {
  const auto says = Contains(HasSubstr("got Golf's rules"));
  const std::string cards = "golf { slots { card: 'AS' } foundation: 'KS' }";
  EXPECT_THAT(ResolveInstance(Parsed<v1::Instance>(cards)).notes, says);
  EXPECT_THAT(Dealt(Slots("{}")).notes, says);
  EXPECT_THAT(ResolveInstance(Parsed<v1::Instance>("preset: 'golf' " + cards)).notes, Not(says));
}

TEST(Layout, RefusesWhatItWouldMisread) {
  EXPECT_THAT(RefusalOf(Slots(R"({"x": 35, "y": 0}, {"x": 0, "y": 50})")), HasSubstr("cardWidth"));
  EXPECT_THAT(RefusalOf(Slots(R"({"x": 0, "y": 0}, {"x": 1})")),
              HasSubstr("slots[1].y: is missing"));
  EXPECT_THAT(RefusalOf(Slots(R"({"x": 0, "y": 0, "layer": 1}, {"x": 1, "y": 0})")),
              HasSubstr("slots[1].layer: is missing"));
  EXPECT_THAT(RefusalOf(Slots(R"({"x": "NaN", "y": 0})")), HasSubstr("slots[0]: x and y"));
  EXPECT_THAT(RefusalOf(Slots("{}", R"("cardWidth": 0, "cardHeight": 1,)")), HasSubstr("above 0"));
  EXPECT_THAT(RefusalOf(Slots(R"({"coveredBy": [1]})")), HasSubstr("layout.text: golf.slots[0]"));
  EXPECT_THAT(RefusalOf("    ??\n  ??  ??\n    ??\n"), HasSubstr("line 2: the lines are indented"));
  EXPECT_THAT(RefusalOf("Talon: 7H\n: 7H 8H\n"), HasSubstr("7H appears twice"));
  EXPECT_THAT(RefusalOf(Example("the-game.txt")), HasSubstr("no deal of Golf"));
  EXPECT_THAT(RefusalOf(": ??", "preset: 'the-game'"), HasSubstr("only to Golf"));
  EXPECT_THAT(RefusalOf(": ??", "layout { stock: 51 }"), HasSubstr("52 cards is too small"));
  EXPECT_THAT(RefusalOf(": ??", "layout { stock: 0 } golf_rules { wilds: 3 }"),
              HasSubstr("3 wild cards do not fit"));
  EXPECT_THAT(RefusalOf(": ??", "golf_rules { rows: 3 }"), HasSubstr("shape of its own"));
  EXPECT_THAT(RefusalOf("", "preset: 'black-hole' layout { stock: 3 }"),
              HasSubstr("give a layout"));
  EXPECT_THROW(ResolveInstance(Parsed<v1::Instance>("text: ': AS' layout { stock: 1 }")),
               InputError);
}

}  // namespace
}  // namespace dealproof::testing
