// The Game in progress, with the hidden cards. Players are given only its view.
#pragma once

#include <span>
#include <vector>

#include "games/rules/random.h"
#include "games/rules/the_game_view.h"

namespace dealproof::odds {

class TheGameTable {
 public:
  using View = TheGameView;
  using Step = TheGameStep;

  // After the deal's history. The players cannot tell the `forgotten` cards, which have been
  // played, from hidden ones. The deal must outlive the table.
  explicit TheGameTable(const TheGameInstance& deal, std::span<const int> forgotten = {});
  // One way in which the hidden cards may lie.
  TheGameTable(const TheGameView& view, Random& random);

  const TheGameView& view() const { return view_; }
  // With the player to move as player 1.
  TheGameInstance AsPosition() const;

  // Makes a legal step.
  void Take(TheGameStep step);
  // Before a turn's first card.
  void PassTo(int player);

 private:
  void SetUnseen(std::span<const int> cards, bool unseen);

  TheGameView view_;
  std::vector<std::vector<int>> hands_;  // But for that of the view.
  std::vector<int> deck_;                // Last drawn first.
};

}  // namespace dealproof::odds
