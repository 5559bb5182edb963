// Golf in progress, with the hidden cards. Players are given only its view.
#pragma once

#include <vector>

#include "games/rules/golf_view.h"
#include "games/rules/random.h"

namespace dealproof::odds {

// One way in which the cards lie.
struct GolfWorld {
  std::vector<Card> tableau;  // For each node.
  std::vector<Card> stock;    // Last drawn first.

  GolfWorld() = default;
  explicit GolfWorld(const GolfInstance& deal);
};

// Deals what a view hides at random, as ranks of the move table without suits.
class GolfGuesser {
 public:
  explicit GolfGuesser(const GolfView& view);

  const GolfWorld& Next(Random& random);

 private:
  Card Deal(int dealt, Random& random);

  std::vector<int> face_down_;
  // The unseen cards, as a list of ranks or, where that would be too long, as running totals by
  // rank.
  std::vector<int> ranks_;
  std::vector<int> totals_;
  std::vector<int> dealt_;
  const GolfView& view_;
  GolfWorld world_;
};

class GolfTable {
 public:
  using View = GolfView;
  using Step = int;

  GolfTable(const GolfInstance& deal, const std::vector<bool>& face_down)
      : view_(deal, face_down), world_(deal) {}

  const GolfView& view() const { return view_; }
  const GolfWorld& world() const { return world_; }

  // Makes a legal step.
  void Take(int step);

 private:
  GolfView view_;
  GolfWorld world_;
};

// The position as a deal of slots, numbered as the nodes are but from 1.
GolfInstance AsDeal(const GolfView& view, const GolfWorld& world);

}  // namespace dealproof::odds
