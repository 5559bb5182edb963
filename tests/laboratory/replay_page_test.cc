#include "client/reports/replay_page.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "games/deals/dealer.h"
#include "games/rules/input_error.h"
#include "tests/laboratory/browser.h"

namespace dealproof::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

Card Heart(int rank) { return {rank, Suit::kHearts}; }

std::string ColumnsPage() {
  const GolfInstance columns({}, {.columns = {{Heart(10), Heart(3)}, {Heart(2)}},
                                  .foundation = Heart(1),
                                  .stock = {Heart(11)}});
  const GolfPlayOrder win = {{Heart(2), 2}, {Heart(3), 1}, {Heart(11), kFromStock}, {Heart(10), 1}};
  return ReplayPage(columns, win, "</title><i>{{data}}</i>", "<script>document.write()</script>");
}

std::string PeakPage() {
  const GolfInstance peak({}, {.slots = {{Heart(7), {2, 3}}, {Heart(4)}, {Heart(5)}}});
  return ReplayPage(peak, GolfPlayOrder{{Heart(4), 2}, {Heart(5), 3}}, "peak", "a best line");
}

// The first move is history.
std::string TwoPlayersPage() {
  const TheGameRules rules = {
      .cards = {1, 6}, .hand = 2, .play = 2, .players = 2, .piles = {{.jump = 2}}};
  const TheGamePlayOrder history = {{1, 3, 1}};
  const TheGameInstance game = TheGameInstance(rules, {3, 1, 2, 4, 5, 6}).After(history, false);
  const TheGamePlayOrder win = {{1, 1, 1}, {2, 2, 1}, {2, 4, 1}, {3, 5, 1}, {3, 6, 1}};
  return ReplayPage(game, win, "two players", "");
}

// Its first move is of the second turn.
std::string PositionPage() {
  const TheGameRules rules = {.cards = {1, 9}, .hand = 2, .play = 1, .piles = {{.jump = 2}, {}}};
  const TheGameInstance game(rules, {{5, kEmptyPile}, {{8}}, 1}, {3, 9});
  return ReplayPage(game, TheGamePlayOrder{{2, 3, 1}, {2, 8, 2}, {3, 9, 2}}, "position", "");
}

TEST(ReplayPage, WorksInABrowserAtPhoneWidth) {
  std::map<std::string, std::string> pages = {{"columns", ColumnsPage()},
                                              {"peak", PeakPage()},
                                              {"players", TwoPlayersPage()},
                                              {"position", PositionPage()}};
  const std::vector<std::string> presets = {"black-hole", "tripeaks", "the-game"};
  for (const std::string& preset : presets) {
    const Instance deal = DealInstance({.preset = preset}, 1);
    pages[preset] = ReplayPage(deal, NoMoves(GameOf(deal)), preset, "");
  }
  const std::optional<std::string> log = RunInBrowser(pages, "replay_page_test.js");
  if (!log) GTEST_SKIP() << "there is no chromium on the PATH";

  for (const auto& [name, page] : pages) EXPECT_THAT(*log, HasSubstr(name + " fits: true"));
  for (const char* line : {
           "columns title: &lt;/title&gt;&lt;i&gt;{{data}}&lt;/i&gt; | elements: 0",
           "columns face up: A♥ 3♥ 2♥\n",
           "columns two on: Move 2 of 4: 3♥ from column 1 | 1 card left",
           "columns one back: Move 1 of 4: 2♥ from column 2 | 2 cards left",
           "columns end: Move 4 of 4: 10♥ from column 1 | Won",
           "columns paused: Move 2 of 4",
           "columns played: Move 4 of 4",
           "columns button: Play",
           "peak face up: 4♥ 5♥\n",
           "peak then face up: 4♥ 5♥ 7♥\n",
           "peak end: Move 2 of 2: 5♥ from slot 3 | 1 card left",
           "players opens: Move 1 of 6: 3 on pile 1 (turn 1, player 1) | 5 cards left",
           "players face up: 3 1 2 4\n",
           "players two on: Move 3 of 6: 2 on pile 1 (turn 2, player 2)",
           "players then face up: 2 4 5 6\n",
           "players one back: Move 2 of 6: 1 jumps back on pile 1",
           "position face up: 5 3 8\n",
           "position one back: Move 1 of 3: 3 jumps back on pile 1 (turn 2) | 2 cards left",
           "black-hole end: The deal. There are no moves to show. | 51 cards left",
           "the-game face up: 15 26 43 48 61 73 75 84\n",
       }) {
    EXPECT_THAT(*log, HasSubstr(line));
  }
}

TEST(ReplayPage, NeedsNoOtherFile) {
  for (const char* reference : {"://", "src=", "href=", "url(", "@import"}) {
    EXPECT_THAT(ColumnsPage(), Not(HasSubstr(reference)));
  }
}

TEST(ReplayPage, RefusesAnIllegalMove) {
  const Instance deal = DealInstance({.preset = "golf"}, 1);
  EXPECT_THROW(ReplayPage(deal, GolfPlayOrder{{Heart(1), 99}}, "", ""), InputError);
}

}  // namespace
}  // namespace dealproof::testing
