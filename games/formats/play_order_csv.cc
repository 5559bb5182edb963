#include "games/formats/play_order_csv.h"

#include <fmt/format.h>

#include <sstream>
#include <utility>

#include "games/formats/card_words.h"
#include "games/formats/csv.h"
#include "games/formats/lines.h"

namespace dealproof {
namespace {

InputError BadCell(const CsvRecord& row, std::string_view column, std::string_view cell,
                   std::string_view wanted) {
  return LineError(row.line,
                   cell.empty()
                       ? fmt::format("'{}' is empty; it must be {}", column, wanted)
                       : fmt::format("'{}' must be {}, not {}", column, wanted, Quoted(cell)));
}

int CountIn(const CsvRecord& row, size_t place, std::string_view column) {
  const int count = ParseWhole(row.cells[place]).value_or(0);
  if (count < 1) throw BadCell(row, column, row.cells[place], "a whole number from 1");
  return count;
}

GolfMove GolfMoveOf(const CsvRecord& row, std::string_view card, std::string_view from) {
  GolfMove move = {ParseTypedCard(card).value_or(kUnseenCard)};
  if (move.card == kUnseenCard) throw BadCell(row, "card", card, "a card such as 7H");
  if (const std::string name = PlainName(from); name == "stock" || name == "talon") return move;
  move.from = ParseWhole(from).value_or(0);
  if (move.from < 1) throw BadCell(row, "from", from, "a column or slot number from 1, or 'stock'");
  return move;
}

ReadMoves ReadGolfRows(CsvReader& csv) {
  const size_t card = *csv.Find("card");
  const size_t from = *csv.Find("from");
  ReadMoves read;
  GolfPlayOrder moves;
  while (const std::optional<CsvRecord> row = csv.Next()) {
    moves.push_back(GolfMoveOf(*row, row->cells[card], row->cells[from]));
    read.lines.push_back(static_cast<int>(row->line));
  }
  read.moves = std::move(moves);
  return read;
}

// An `end` row closes the turn of the move above it. It need not repeat that turn's number.
void CheckEnd(const CsvRecord& row, size_t turn, int open_turn, bool ended) {
  if (open_turn == 0 || ended) throw LineError(row.line, "'end' must follow a card of its turn");
  if (row.cells[turn].empty() || CountIn(row, turn, "turn") == open_turn) return;
  throw LineError(row.line,
                  fmt::format("this 'end' is of turn {}, but the card above is of turn {}",
                              CountIn(row, turn, "turn"), open_turn));
}

ReadMoves ReadTheGameRows(CsvReader& csv, bool allow_end, int open_turn) {
  const size_t turn = *csv.Find("turn");
  const size_t card = *csv.Find("card");
  const size_t pile = *csv.Find("pile");
  const std::optional<size_t> player = csv.Find("player");
  ReadMoves read;
  TheGamePlayOrder moves;
  while (const std::optional<CsvRecord> row = csv.Next()) {
    if (PlainName(row->cells[card]) == "end") {
      if (!allow_end) throw LineError(row->line, "the card 'end' belongs only in hint files");
      CheckEnd(*row, turn, open_turn, std::exchange(read.turn_ended, true));
      continue;
    }
    TheGameMove move = {CountIn(*row, turn, "turn"), CountIn(*row, card, "card"),
                        CountIn(*row, pile, "pile")};
    if (player && !row->cells[*player].empty()) move.player = CountIn(*row, *player, "player");
    if (std::exchange(read.turn_ended, false) && move.turn <= open_turn) {
      throw LineError(row->line, fmt::format("turn {} has ended, so this row must start a new turn",
                                             open_turn));
    }
    moves.push_back(move);
    open_turn = move.turn;
    read.lines.push_back(static_cast<int>(row->line));
  }
  read.moves = std::move(moves);
  return read;
}

}  // namespace

ReadMoves ReadPlayOrder(std::string_view clean_text, Game game, bool allow_end, bool under_way) {
  std::istringstream stream{std::string(clean_text)};
  using Names = std::vector<std::string>;
  CsvReader csv(stream,
                game == Game::kGolf ? Names{"card", "from"} : Names{"turn", "card", "pile"});
  if (!csv.has_header()) {
    throw InputError("", fmt::format("a play order of {} starts with the header {}", ToString(game),
                                     CsvHeader(game)));
  }
  return game == Game::kGolf ? ReadGolfRows(csv)
                             : ReadTheGameRows(csv, allow_end, under_way ? 1 : 0);
}

std::string WritePlayOrder(const PlayOrder& moves) {
  const Game game = std::holds_alternative<GolfPlayOrder>(moves) ? Game::kGolf : Game::kTheGame;
  std::string text = CsvHeader(game) + "\n";
  std::visit(
      [&](const auto& order) {
        for (const auto& move : order) text += CsvRow(move) + "\n";
      },
      moves);
  return text;
}

std::string CsvHeader(Game game) {
  return game == Game::kGolf ? "card,from" : "turn,card,pile,player";
}

std::string CsvRow(const GolfMove& move) {
  return fmt::format("{},{}", ToString(move.card),
                     move.from == kFromStock ? "stock" : std::to_string(move.from));
}

std::string CsvRow(const TheGameMove& move) {
  return fmt::format("{},{},{},{}", move.turn, move.card, move.pile,
                     move.player == 0 ? "" : std::to_string(move.player));
}

}  // namespace dealproof
