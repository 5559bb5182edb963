// The chance of the best play at every tableau of every stage, from the last draw back to the
// present.
//
// With a rank on the foundation, it is the best of drawing and of playing each card that fits. That
// of drawing is the mean, over the ranks that may come, of the next stage's chance with that rank.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "solver/odds/golf/stages.h"

namespace dealproof::odds {

class Sweep {
 public:
  enum class Keep { kPresent, kAllStages };

  // Fills in the stages' chances.
  Sweep(const GolfView& view, const Tableaux& tableaux, Stages& stages, Keep keep, Effort& effort);

  // The best way on after a legal step, as far as the next draw.
  struct Run {
    std::vector<int> steps;  // With the step itself and the draw.
    Tableau end;
    float chance = 0;  // 0 only if no draws win, and then there is just the step.
  };
  Run BestRun(int step) const;
  // Runs with the same first step that end elsewhere, with a chance of at least `least` > 0.
  std::vector<Run> RivalsOf(const Run& best, float least) const;

 private:
  using ByTop = std::array<float, Tableaux::kTops>;

  size_t IndexOf(Tableau tableau) const {
    return static_cast<size_t>(tableau.row) * lanes_ + tableau.lane + 1;
  }
  // A tableau that was not solved gets the zeros at index 0, without a branch.
  const ByTop& At(Tableau tableau) const {
    return chances_[IndexOf(tableau) * (solved_[tableau.row] >> tableau.lane & 1)];
  }
  void Allot(Stage& stage);
  template <DrawRule kRule>
  void Solve(const Stage& stage);
  void PassBack(std::span<const Stage::Draw> draws, Stage& before);

  const GolfView& view_;
  const Tableaux& tableaux_;
  const Stage& present_;
  Effort& effort_;
  int lanes_;
  size_t held_ = 0;
  std::array<ByTop, Tableaux::kTops> fits_ = {};  // For each rank: 1 for the tops that take it.
  // Of the stage in hand. Only the tableaux in `solved_`, which has a word for each row, are valid.
  std::unique_ptr<ByTop[]> chances_;
  std::vector<Lanes> solved_;
};

// At a stage that a sweep has filled in and kept.
float ChanceByDrawing(const Stage& stage, Tableau tableau);

// The bits of a word that are set. Not every x86-64 has an instruction for it.
inline int CountLanes(Lanes lanes) {
  lanes -= lanes >> 1 & 0x5555555555555555;
  lanes = (lanes & 0x3333333333333333) + (lanes >> 2 & 0x3333333333333333);
  return static_cast<int>(((lanes + (lanes >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

}  // namespace dealproof::odds
