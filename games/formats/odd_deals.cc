#include "games/formats/odd_deals.h"

#include <fmt/format.h>

#include <algorithm>

#include "games/formats/rule_text.h"

namespace dealproof {

std::vector<std::string> NotesOnShape(const GolfInstance& golf, const Draft& draft) {
  const GolfPreset& preset = FindGolfPreset(draft.preset);
  const GolfCards& cards = golf.cards();
  std::vector<std::string> notes;
  const auto full = [&](const std::vector<Card>& column) {
    return std::ssize(column) == preset.rows;
  };
  if (golf.size() != preset.tableau() || std::ssize(cards.columns) != preset.columns ||
      !std::ranges::all_of(cards.columns, full)) {
    notes.push_back(fmt::format(
        "the tableau holds {} in {}, where {} deals {} in {}", golf.size(), TableauWords(cards),
        preset.name, preset.tableau(),
        preset.has_slots() ? "slots"
                           : fmt::format("{} columns of {}", preset.columns, preset.rows)));
  }
  const int64_t stock = preset.has_stock() ? preset.rules.deck_size() - preset.tableau() - 1 : 0;
  if (std::ssize(cards.stock) != stock) {
    notes.push_back(fmt::format("the stock holds {}, where {} deals {}", cards.stock.size(),
                                preset.name, stock));
  }
  if (const int wilds = golf.rules().wilds; !draft.golf().wilds && wilds != preset.rules.wilds) {
    notes.push_back(fmt::format("assumed that the deck has no wild card but the {} shown", wilds));
  }
  if (!cards.foundation && preset.layout != GolfLayout::kAllInARow) {
    notes.emplace_back("the foundation is empty, so any exposed card may start");
  }
  return notes;
}

std::vector<std::string> NotesOnShape(const TheGameInstance& game, const Draft& draft) {
  const TheGameRules& rules = game.rules();
  const TheGameOptions stated = draft.the_game();
  std::vector<std::string> notes;
  if (!stated.hand && rules.hand != UsualHand(FindTheGamePreset(draft.preset), rules.players)) {
    notes.push_back(fmt::format("assumed a hand size of {}, from the cards held", rules.hand));
  }
  if (!game.start()) return notes;
  notes.push_back(
      fmt::format("read a position; the {} cards that are neither held nor in the deck "
                  "have been played",
                  game.card_count() - CardsInPlay(game)));
  if (stated.piles.empty())
    notes.emplace_back("assumed that the tops are of piles up up down down");
  return notes;
}

}  // namespace dealproof
