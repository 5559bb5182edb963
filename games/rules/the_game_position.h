// The Game played one move at a time, plainly. Engines use it for their starting position and where
// speed does not matter; the replay checker never does. Piles and players are indices from 0.
#pragma once

#include <vector>

#include "games/rules/the_game.h"

namespace dealproof {

class TheGamePosition {
 public:
  // The position after the instance's history. The instance must outlive it.
  explicit TheGamePosition(const TheGameInstance& instance);

  const std::vector<int>& tops() const { return tops_; }
  const std::vector<std::vector<int>>& hands() const;  // In the order drawn.
  const std::vector<int>& hand() const { return hands()[player_]; }
  int player() const { return player_; }
  // Who may play the next card: player(), or every player with cards while the first is still to be
  // chosen. The holder of the first card played is then the choice.
  std::vector<int> Movers() const;
  void ChooseMover(int player);  // One of Movers().
  int turn() const { return turn_; }
  int drawn() const { return drawn_; }  // How many have left the instance's deck().
  int played_this_turn() const { return played_this_turn_; }
  int cards_left() const { return cards_left_; }

  // The fewest and the most cards of the current turn, those already played included.
  int TurnMinimum() const;
  int TurnMaximum() const;

  bool CanEndTurn() const { return cards_left_ > 0 && played_this_turn_ >= TurnMinimum(); }
  // For a card in hand().
  bool CanPlay(int card, int pile) const;

  // Plays a card without asking whether that is legal, and returns the move.
  TheGameMove Play(int card, int pile);
  // Refills the hand and passes to the next player who has cards.
  void EndTurn();

 private:
  void Refill(int player);
  void PassOverEmptyHands();

  const TheGameInstance* instance_;
  std::vector<int> tops_;
  std::vector<int> hand_sizes_;
  // Played cards leave the hands only when those are looked at, so that a long line from a large
  // hand takes linear time.
  mutable std::vector<std::vector<int>> hands_;
  mutable std::vector<int> played_since_look_;
  int player_ = 0;
  bool choosing_first_player_;
  int turn_ = 1;
  int drawn_ = 0;
  int played_this_turn_ = 0;
  int cards_left_;
};

}  // namespace dealproof
