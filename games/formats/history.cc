#include "games/formats/history.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "games/formats/card_words.h"
#include "games/formats/csv.h"
#include "games/formats/lines.h"
#include "games/rules/golf_position.h"
#include "games/rules/the_game_position.h"

namespace dealproof {
namespace {

struct Entry {
  std::optional<Card> card;  // Nothing for a draw. A card of The Game is a rank.
  int line = 0;
};

// Above its header, CSV may have a title that opens with "A" or a year.
bool MayBeCsv(std::string_view text) {
  return PlainName(text.substr(0, kLongestCsvRow)).find("card") != std::string::npos;
}

// Nothing if the text is no bare list. Rows of CSV without their header are none: "4H,1" mixes
// cards with numbers, and "1,15,1" repeats one.
std::vector<Entry> EntriesOf(std::string_view text, Game game) {
  std::vector<Entry> entries;
  std::set<int> numbers;
  bool suited = false;
  for (Lines lines(text); const auto line = lines.Next();) {
    for (Words words(line->text); const auto word = words.Next();) {
      const std::optional<int> number = ParseWhole(*word);
      const std::optional<Card> card =
          game == Game::kGolf || number ? ParseTypedCard(*word) : std::nullopt;
      if (!card && PlainName(*word) != "draw") {
        if (entries.empty() || MayBeCsv(text)) return {};
        throw LineError(line->number, Quoted(*word) + " is neither a card nor 'draw'");
      }
      if (number && !numbers.insert(*number).second && game == Game::kTheGame) return {};
      suited = suited || (card && card->suit != Suit::kNone && card != kWildCard);
      if (suited && !numbers.empty()) return {};
      entries.push_back({card, line->number});
    }
  }
  return entries;
}

bool IsNamed(Card card, Card name) {
  return card.rank == name.rank && (name.suit == Suit::kNone || card.suit == name.suit);
}

ReadMoves MovesOf(const std::vector<Entry>& entries, const GolfInstance& golf,
                  const StandIns& stand_ins) {
  std::map<int, std::vector<int>> nodes_of_rank;
  for (int node = 0; node < golf.size(); ++node) nodes_of_rank[golf.rank(node)].push_back(node);
  const bool names_draws =
      !std::ranges::all_of(entries, [](const Entry& e) { return e.card.has_value(); });
  GolfPosition position(golf);
  GolfPlayOrder moves;
  std::vector<int> lines;
  bool after_draw = false;
  const auto is_stand_in = [&](int drawn) { return stand_ins.spots.contains({kFromStock, drawn}); };
  const auto refuse_unnamed_draw = [&] {
    if (!after_draw || !is_stand_in(position.drawn() - 1)) return;
    throw LineError(lines.back(),
                    "the deal does not give the card that is drawn; write it after 'draw'");
  };
  for (const auto& [card, line] : entries) {
    if (!card) refuse_unnamed_draw();
    // "draw 8H" is one move.
    if (std::exchange(after_draw, !card) && card) {
      if (is_stand_in(position.drawn() - 1)) moves.back().card = *card;
      if (IsNamed(moves.back().card, *card)) continue;
    }
    lines.push_back(line);
    const int top = moves.empty() ? position.top() : golf.rules().RankOf(moves.back().card);
    const std::span<const Card> stock = golf.stock().subspan(position.drawn());
    if (!card && stock.empty()) throw LineError(line, "the stock has no card left to draw");
    std::vector<int> steps;
    int place = kFromStock;
    for (const int node : card ? nodes_of_rank[golf.rules().RankOf(*card)] : std::vector<int>()) {
      if (position.played(node) || !IsNamed(golf.card(node), *card) ||
          stand_ins.spots.contains(golf.spot(node)))
        continue;
      place = golf.place(node);
      if (position.exposed(node) && golf.Fits(golf.rank(node), top)) steps.push_back(node);
    }
    if (card && steps.empty() && place == kFromStock && is_stand_in(position.drawn())) {
      throw LineError(
          line,
          fmt::format("the deal does not show {0}; write it in, or 'draw {0}' if it was drawn",
                      ToString(*card)));
    }
    if (!card || (!stock.empty() && !is_stand_in(position.drawn()) && IsNamed(stock[0], *card) &&
                  (steps.empty() || !names_draws))) {
      steps.push_back(kDrawStep);
    }
    if (steps.size() > 1) {
      throw LineError(line, fmt::format("move {} could be more than one {}; give {}CSV "
                                        "with the columns card,from",
                                        lines.size(), ToString(*card),
                                        card->suit == Suit::kNone ? "its suit, or " : ""));
    }
    moves.push_back(steps.empty() ? GolfMove{*card, place} : position.Step(steps[0]));
    if (steps.empty()) break;
  }
  refuse_unnamed_draw();
  return {std::move(moves), false, std::move(lines)};
}

// The one pile that takes the card, where piles that are alike count as one; or -1 for none.
int OnlyPile(const TheGamePosition& position, const std::vector<Pile>& piles, const Entry& entry) {
  const std::vector<int>& tops = position.tops();
  const int card = entry.card->rank;
  int only = -1;
  for (int pile = 0; pile < std::ssize(piles); ++pile) {
    if (!piles[pile].Accepts(card, tops[pile])) continue;
    if (only < 0) only = pile;
    if (pile == only || (tops[pile] == tops[only] && piles[pile] == piles[only])) continue;
    throw LineError(entry.line,
                    fmt::format("{} could have gone on pile {} or {}; give CSV with the "
                                "columns turn,card,pile, or the position itself",
                                card, only + 1, pile + 1));
  }
  return only;
}

ReadMoves MovesOf(const std::vector<Entry>& entries, const TheGameInstance& game,
                  const StandIns& /*stand_ins*/) {
  TheGamePosition position(game);
  const auto is_held = [&](int card) {
    return std::ranges::any_of(position.Movers(), [&](int player) {
      return std::ranges::count(position.hands()[player], card) > 0;
    });
  };
  TheGamePlayOrder moves;
  std::vector<int> lines;
  for (const Entry& entry : entries) {
    if (!entry.card) {
      if (position.played_this_turn() == 0)
        throw LineError(entry.line, "'draw' must follow a card of its turn");
      position.EndTurn();
      continue;
    }
    const int card = entry.card->rank;
    // A turn is over without the word when it is full, or when another player plays.
    const bool full = position.played_this_turn() == position.TurnMaximum();
    if (position.CanEndTurn() && (full || (game.rules().players > 1 && !is_held(card))))
      position.EndTurn();
    lines.push_back(entry.line);
    const int pile = is_held(card) ? OnlyPile(position, game.rules().piles, entry) : -1;
    moves.push_back(pile < 0 ? TheGameMove{position.turn(), card, 1} : position.Play(card, pile));
    if (pile < 0) break;
  }
  return {std::move(moves), !entries.back().card, std::move(lines)};
}

bool IsUnderWay(const GolfInstance& /*golf*/) { return false; }
bool IsUnderWay(const TheGameInstance& game) { return game.start() && game.start()->played > 0; }

}  // namespace

ReadMoves ReadHistory(std::string_view clean_text, const Instance& instance, bool allow_end,
                      const StandIns& stand_ins) {
  const Game game = GameOf(instance);
  const std::vector<Entry> entries = EntriesOf(clean_text, game);
  return std::visit(
      [&](const auto& deal) {
        return entries.empty() ? ReadPlayOrder(clean_text, game, allow_end, IsUnderWay(deal))
                               : MovesOf(entries, deal, stand_ins);
      },
      instance);
}

}  // namespace dealproof
