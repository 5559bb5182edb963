// The Game as the player to move sees it. There is no room in it for the deck's order or for
// another player's cards, so nothing that is computed from it can peek. Piles and players count
// from 0.
#pragma once

#include <cstdint>
#include <vector>

#include "games/rules/the_game.h"

namespace dealproof {

// A card on a pile, or kEndOfTurn.
struct TheGameStep {
  int card = 0;
  int pile = 0;

  bool operator==(const TheGameStep&) const = default;
};

inline constexpr TheGameStep kEndOfTurn = {};

struct TheGameView {
  const TheGameRules* rules = nullptr;  // They must outlive the view.
  std::vector<int> tops;
  std::vector<int> hand;        // Ascending.
  std::vector<int> hand_sizes;  // Of every player.
  int deck = 0;                 // How many cards it has.
  int player = 0;
  int turn = 1;
  int played = 0;  // In this turn.
  // For each card from the lowest: whether it is neither shown nor known to be gone. Each hidden
  // card is equally likely to be any of these. A player who has forgotten some has more than
  // hidden().
  std::vector<uint8_t> unseen;
  int unseen_count = 0;

  bool IsUnseen(int card) const {
    return rules->cards.contains(card) && unseen[card - rules->cards.lowest] != 0;
  }
  bool Holds(int card) const;
  int cards_left() const;
  int hidden() const { return cards_left() - static_cast<int>(hand.size()); }
  int forgotten() const { return unseen_count - hidden(); }

  // The fewest and the most cards of the current turn, those already played included.
  int TurnMinimum() const;
  int TurnMaximum() const;
  bool CanEndTurn() const { return played >= TurnMinimum() && cards_left() > 0; }

  // Cards first, then the end of the turn.
  std::vector<TheGameStep> LegalSteps() const;
  // The same step on the first pile that is of the same kind and shows the same.
  TheGameStep OnFirstTwin(TheGameStep step) const;

  // A legal step that is no end of a turn.
  void Play(TheGameStep step);
};

}  // namespace dealproof
