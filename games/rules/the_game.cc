#include "games/rules/the_game.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string>
#include <utility>

#include "games/rules/input_error.h"

namespace dealproof {
namespace {

void CheckCounts(const TheGameRules& rules, const InstanceLimits& limits) {
  CheckCardRange(rules.cards, limits);
  RequireInRange("the_game_rules.hand", rules.hand, 1, limits.cards);
  RequireInRange("the_game_rules.play", rules.play, 1, limits.cards);
  if (rules.play > rules.hand) {
    throw InputError(
        "the_game_rules.play",
        fmt::format("the play number {} is above the hand size {}", rules.play, rules.hand));
  }
  RequireInRange("the_game_rules.endgame_minimum", rules.endgame_minimum, 1, rules.play);
  RequireInRange("the_game_rules.players", rules.players, 1, limits.players);
  if (rules.first_player != kAnyPlayer) {
    RequireInRange("the_game_rules.first_player", rules.first_player, 1, rules.players);
  }
  if (rules.piles.empty() || std::ssize(rules.piles) > limits.piles) {
    throw InputError("the_game_rules.piles", fmt::format("there must be 1 to {} piles, not {}",
                                                         limits.piles, rules.piles.size()));
  }
  size_t edges = 0;
  for (const Pile& pile : rules.piles) edges += pile.edges.size();
  if (std::cmp_greater(edges, limits.edges)) {
    throw InputError("the_game_rules.piles",
                     fmt::format("{} graph edges are past the limit of {}", edges, limits.edges));
  }
}

void CheckPile(const Pile& pile, size_t index, CardRange cards) {
  const auto field = [&](std::string_view name) {
    return fmt::format("the_game_rules.piles[{}].{}", index, name);
  };
  if (pile.kind != PileKind::kGraph) {
    RequireInRange(field("jump"), pile.jump, 0, kHighestCardNumber);
    if (!pile.edges.empty()) throw InputError(field("edges"), "only a graph pile has edges");
    return;
  }
  if (pile.jump != 0) throw InputError(field("jump"), "a graph pile has no jump");
  for (const auto [from, to] : pile.edges) {
    if (cards.contains(to) && (from == kEmptyPile || cards.contains(from))) continue;
    throw InputError(field("edges"),
                     fmt::format("the edge from {} to {} names no card: {} is not in {}..{}", from,
                                 to, cards.contains(to) ? from : to, cards.lowest, cards.highest));
  }
}

// "; 7 is missing", or nothing when the deck holds every card.
std::string MissingCards(const std::vector<int>& deck, CardRange cards) {
  constexpr size_t kMostNamed = 5;
  std::vector<bool> present(cards.size());
  for (const int card : deck) {
    if (cards.contains(card)) present[card - cards.lowest] = true;
  }
  std::vector<int> missing;
  for (int i = 0; i < cards.size(); ++i) {
    if (!present[i]) missing.push_back(cards.lowest + i);
  }
  if (missing.empty()) return "";
  const size_t more = missing.size() - std::min(missing.size(), kMostNamed);
  missing.resize(missing.size() - more);
  return fmt::format("; {}{} {} missing", fmt::join(missing, ", "),
                     more > 0 ? fmt::format(" and {} more", more) : "",
                     missing.size() == 1 ? "is" : "are");
}

void CheckDeck(const std::vector<int>& deck, CardRange cards) {
  std::vector<bool> seen(cards.size());
  for (size_t i = 0; i < deck.size(); ++i) {
    const int card = deck[i];
    if (cards.contains(card) && !seen[card - cards.lowest]) {
      seen[card - cards.lowest] = true;
      continue;
    }
    const std::string fault =
        cards.contains(card)
            ? fmt::format("{} appears twice", card)
            : fmt::format("{} is not one of the cards {}..{}", card, cards.lowest, cards.highest);
    throw InputError(fmt::format("the_game.deck[{}]", i), fault + MissingCards(deck, cards));
  }
  if (std::ssize(deck) != cards.size()) {
    throw InputError("the_game.deck", fmt::format("the deck has {} of the {} cards {}..{}{}",
                                                  deck.size(), cards.size(), cards.lowest,
                                                  cards.highest, MissingCards(deck, cards)));
  }
}

void NormalizeEdges(std::vector<Edge>& edges) {
  std::erase_if(edges, [](Edge edge) { return edge.from == edge.to; });
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
}

void NormalizeRules(TheGameRules& rules) {
  if (rules.players == 1) rules.first_player = 1;
  for (size_t i = 0; i < rules.piles.size(); ++i) {
    CheckPile(rules.piles[i], i, rules.cards);
    NormalizeEdges(rules.piles[i].edges);
  }
}

void CheckStartShape(const TheGameRules& rules, const TheGameStart& start) {
  if (rules.first_player != 1) {
    throw InputError("the_game_rules.first_player",
                     "a position has no choice of first player: its first hand is to move");
  }
  if (start.tops.size() != rules.piles.size()) {
    throw InputError("the_game.tops", fmt::format("there are {} tops for {} piles",
                                                  start.tops.size(), rules.piles.size()));
  }
  if (std::ssize(start.hands) != rules.players) {
    throw InputError("the_game.hands", fmt::format("there are {} hands for {} players",
                                                   start.hands.size(), rules.players));
  }
  RequireInRange("the_game.played", start.played, 0,
                 rules.play_rule == PlayRule::kExactly ? rules.play : rules.hand);
}

// Every card that the position shows is one of the game's, in one place.
void CheckStartCards(const TheGameStart& start, const std::vector<int>& deck, CardRange cards) {
  std::vector<const char*> seen(cards.size());
  std::vector<int> unplayed;
  const auto see = [&](int card, const char* place, const auto& field) {
    if (!cards.contains(card)) {
      throw InputError(field(), fmt::format("{} is not one of the cards {}..{}", card, cards.lowest,
                                            cards.highest));
    }
    if (const char* other = std::exchange(seen[card - cards.lowest], place)) {
      throw InputError(field(), fmt::format("{} appears twice: {} and {}", card, other, place));
    }
  };
  for (size_t i = 0; i < start.tops.size(); ++i) {
    if (start.tops[i] == kEmptyPile) continue;
    see(start.tops[i], "on a pile", [=] { return fmt::format("the_game.tops[{}]", i); });
  }
  for (size_t h = 0; h < start.hands.size(); ++h) {
    for (size_t i = 0; i < start.hands[h].size(); ++i) {
      see(unplayed.emplace_back(start.hands[h][i]), "in a hand",
          [=] { return fmt::format("the_game.hands[{}].cards[{}]", h, i); });
    }
  }
  for (size_t i = 0; i < deck.size(); ++i) {
    see(unplayed.emplace_back(deck[i]), "in the deck",
        [=] { return fmt::format("the_game.deck[{}]", i); });
  }
  const int gone = cards.size() - static_cast<int>(unplayed.size());
  if (gone > 0 && std::ranges::count(start.tops, kEmptyPile) == std::ssize(start.tops)) {
    throw InputError("the_game.tops", "every pile is empty, so no card has been played" +
                                          MissingCards(unplayed, cards));
  }
  if (start.played > gone) {
    throw InputError("the_game.played",
                     fmt::format("{} cards were played in this turn, but only {} in the whole game",
                                 start.played, gone));
  }
}

// Engines rely on this: while the deck lasts, every turn starts with a full hand.
void CheckStartHands(const TheGameRules& rules, const TheGameStart& start, bool deck_lasts) {
  for (int player = 0; player < rules.players; ++player) {
    const int played = player == 0 ? start.played : 0;
    const int64_t held = std::ssize(start.hands[player]);
    if (deck_lasts ? held + played == rules.hand : held + played <= rules.hand) continue;
    throw InputError(
        fmt::format("the_game.hands[{}]", player),
        fmt::format("player {} holds {} cards{}, but a turn starts with {} {}{}", player + 1, held,
                    played > 0 ? fmt::format(" after playing {}", played) : "",
                    deck_lasts ? "a hand of" : "at most", rules.hand,
                    deck_lasts ? " while the deck lasts" : ""));
  }
  if (start.played == 0 && start.hands[0].empty() &&
      std::ranges::any_of(start.hands, [](const auto& hand) { return !hand.empty(); })) {
    throw InputError("the_game.hands[0]",
                     "a player with no cards is passed over: start with the hand that is to move");
  }
}

}  // namespace

bool Pile::Accepts(int card, int top) const {
  if (kind == PileKind::kGraph) return std::ranges::binary_search(edges, Edge{top, card});
  if (top == kEmptyPile) return true;
  const int advance = kind == PileKind::kAscending ? card - top : top - card;
  return advance > 0 || (jump > 0 && advance == -jump);
}

std::span<const Edge> Pile::EdgesFrom(int top) const {
  const auto found = std::ranges::equal_range(edges, top, {}, &Edge::from);
  return {found.begin(), found.end()};
}

void CheckCardRange(CardRange cards, const InstanceLimits& limits) {
  RequireInRange("the_game_rules.cards.lowest", cards.lowest, 1, kHighestCardNumber);
  RequireInRange("the_game_rules.cards.highest", cards.highest, cards.lowest, kHighestCardNumber);
  if (cards.size() > limits.cards) {
    throw InputError("the_game_rules.cards",
                     fmt::format("the {} cards {}..{} are past the limit of {}", cards.size(),
                                 cards.lowest, cards.highest, limits.cards));
  }
}

TheGameInstance::TheGameInstance(TheGameRules rules, std::vector<int> deck,
                                 const InstanceLimits& limits) {
  CheckCounts(rules, limits);
  CheckDeck(deck, rules.cards);
  NormalizeRules(rules);
  deal_ = std::make_shared<const Deal>(Deal{std::move(rules), std::move(deck)});
}

TheGameInstance::TheGameInstance(TheGameRules rules, TheGameStart start, std::vector<int> deck,
                                 const InstanceLimits& limits) {
  CheckCounts(rules, limits);
  NormalizeRules(rules);
  CheckStartShape(rules, start);
  CheckStartCards(start, deck, rules.cards);
  CheckStartHands(rules, start, !deck.empty());
  deal_ = std::make_shared<const Deal>(Deal{std::move(rules), std::move(deck), std::move(start)});
}

TheGameInstance TheGameInstance::After(std::span<const TheGameMove> moves, bool end_turn) const {
  TheGameInstance later = *this;
  later.history_.insert(later.history_.end(), moves.begin(), moves.end());
  const bool under_way = !later.history_.empty() || (start() && start()->played > 0);
  later.turn_ended_ = under_way && (end_turn || (moves.empty() && turn_ended_));
  return later;
}

TheGameInstance TheGameInstance::WithoutHistory() const {
  TheGameInstance fresh = *this;
  fresh.history_.clear();
  fresh.turn_ended_ = false;
  return fresh;
}

}  // namespace dealproof
