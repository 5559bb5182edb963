// Plays a turn of The Game by a beam over its cards, with the network as the judge of where to
// stop.
#pragma once

#include <vector>

#include "games/rules/random.h"
#include "solver/odds/effort.h"
#include "solver/odds/the_game/network.h"

namespace dealproof::odds {

struct JudgedTurn {
  // With kEndOfTurn last, unless the game ends within the turn.
  std::vector<TheGameStep> steps;
  float chance = 0;
  float cards_left = 0;  // As expected at the end of the game.

  // What the player plays for: a win, and failing that few cards.
  float worth() const { return chance - cards_left / 400; }
};

class LearnedPlayer {
 public:
  explicit LearnedPlayer(const Network& network) : network_(network) {}

  // For rules that TurnScene::Suits. With `slips` it misjudges each position a little.
  JudgedTurn Choose(const TheGameView& view, Effort& effort, Random* slips = nullptr);
  // The turn that ends here.
  JudgedTurn Stop(const TheGameView& view) const;

 private:
  struct Node {
    TurnState state;
    uint64_t key;  // The same for states that differ only by twin piles.
    float cost;    // The room that was given up.
    int parent;
    uint8_t held;
    uint8_t pile;
    float chance;
    float cards_left;
    float worth;
  };

  void Expand(const TurnScene& scene, int parent);
  void KeepCheapest(size_t count);
  void Judge(const TurnScene& scene, Node& node, Random* slips) const;

  const Network& network_;
  std::vector<Node> nodes_;
  std::vector<Node> children_;
};

}  // namespace dealproof::odds
