// Play orders, which go on to the replay checker, and surveys. A play order's choices: the game,
// the deal, and whether a turn's end is a move.

#include "games/formats/csv.h"

#include <sstream>
#include <vector>

#include "games/deals/dealer.h"
#include "games/formats/history.h"
#include "games/formats/survey_csv.h"
#include "games/formats/text.h"
#include "games/replay/replay.h"
#include "tests/fuzz/fuzz.h"

namespace dealproof::testing {
namespace {

// As a survey that is resumed or merged would write it again.
std::string RewrittenSurvey(std::string_view bytes) {
  std::istringstream stream{std::string(bytes)};
  SurveyReader reader(stream);
  std::string text = "deal,verdict";
  for (const std::string& name : reader.extra_columns()) text += "," + CsvText(name);
  while (const std::optional<SurveyRow> row = reader.Next()) {
    text += "\n" + ToDecimal(row->deal) + "," + std::string(ToString(row->verdict));
    if (!reader.extra_columns().empty()) text += "," + row->rest;
  }
  return text + "\n";
}

}  // namespace

bool FuzzPlayOrder(FuzzInput input) {
  static const std::vector<Instance> deals = {
      DealInstance({"golf"}, 1), DealInstance({"tripeaks"}, 1), DealInstance({"the-game"}, 1),
      DealInstance({.preset = "the-game",
                    .options = TheGameOptions{.cards = {{1, 6}}, .hand = 2, .players = 2}},
                   1)};
  const Game game = input.Choose(2) == 0 ? Game::kGolf : Game::kTheGame;
  const Instance& deal = deals[(game == Game::kGolf ? 0 : 2) + input.Choose(2)];
  const bool allow_end = input.Choose(2) == 1;
  ReadMoves read;
  if (!Accepts([&] { read = ReadHistory(CleanText(input.body()), deal, allow_end); })) return false;
  Require(ReadPlayOrder(WritePlayOrder(read.moves), game, false).moves == read.moves,
          "a play order reads back");
  const ReplayResult replay = Replay(deal, read.moves);
  Require(replay.reason.empty() || replay.outcome != Outcome::kWins, "a win needs no reason");
  return true;
}

bool FuzzSurvey(FuzzInput input) {
  std::string text;
  if (!Accepts([&] { text = RewrittenSurvey(input.body()); })) return false;
  Require(RewrittenSurvey(text) == text, "a survey reads back");
  return true;
}

}  // namespace dealproof::testing
