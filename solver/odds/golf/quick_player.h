// The quick player of Golf. It looks through the runs that it can see, and judges each by the cards
// that it takes and by the tableau that it leaves. It plays a game in a few microseconds.
#pragma once

#include <array>
#include <memory>
#include <utility>
#include <vector>

#include "solver/odds/effort.h"
#include "solver/odds/golf/table.h"

namespace dealproof::odds {

// What things are worth, beside 1 for each card. bench/tune_golf.cc finds them.
enum Taste {
  kForHeight,       // The longest chain beneath the card.
  kForLoad,         // Its share of the cards beneath it.
  kForTurningUp,    // A face-down card that it uncovers.
  kForUncovering,   // A face-up one.
  kForCarryingOn,   // The chance that a card just turned up fits.
  kForNextDraw,     // The chance that the next draw starts a run.
  kForLinks,        // Exposed ranks that go on each other.
  kForDrawing,      // Drawing although a card fits.
  kAgainstNeed,     // A rank's need: its cards against the bases that are left for them.
  kNeedOfOne,       // The shape of that need,
  kLeastBases,      // which stays finite,
  kBasesInTableau,  // and counts a base in the tableau as this much of one in the stock.
  kTastes
};
using Tastes = std::array<float, kTastes>;

// For a tableau with face-down cards, an open one, or a game without a stock.
const Tastes& TastesFor(const GolfView& view);

class QuickGolfer {
 public:
  // The view must outlive it.
  QuickGolfer(const GolfView& view, const Tastes& tastes);
  explicit QuickGolfer(const GolfView& view) : QuickGolfer(view, TastesFor(view)) {}

  int cards_left() const { return cards_left_; }
  int face_down() const { return face_down_; }

  // Nothing once the game is over. With `slips` it misjudges runs, and now and then overlooks a
  // card. Its slips go by the cards, so they do not depend on how the slots are numbered.
  // `known` keeps what it has judged, for whenever this position of this deal comes up again.
  using JudgedRuns = std::vector<std::pair<int, float>>;  // By their first nodes.
  std::optional<int> Choose(Effort& effort, Random* slips = nullptr, JudgedRuns* known = nullptr);

  // Makes a legal step, and looks into the world only for the cards that this turns up.
  void Take(int step, const GolfWorld& world);

 private:
  struct Node {
    int rank;  // 0 while it lies face down.
    int covering;
    float worth;
    Suit suit;
  };
  struct Rank {
    int first_exposed;  // In exposed_.
    int exposed = 0;
    int shown = 0;  // In the tableau.
    int unseen = 0;
    int takers = 0;  // Exposed ranks that go on it.
  };

  float KnownRunFrom(int rank, int index, JudgedRuns& known);
  float RunFrom(int rank, int index, int turned_up, int depth);
  float Stopping(int top, int turned_up) const;
  float NeedAround(int rank) const;
  float Need(int rank) const;
  void Expose(int node);
  void Lift(int rank, int index);
  void CountExposed(int rank, int change);
  void See(int rank);

  const GolfView* view_;
  const MoveTable* table_;
  Tastes tastes_;
  std::vector<Node> nodes_;
  std::vector<Rank> ranks_;
  std::vector<int> exposed_;  // Nodes, rank by rank.
  int top_;
  int stock_;
  int cards_left_;
  int face_down_;
  int unseen_;
  int starters_ = 0;  // Unseen cards on which an exposed one goes.
  int links_ = 0;

  // These hold for one choice.
  float per_unseen_ = 0;
  float face_down_share_ = 0;
  float base_share_ = 0;
  int looks_ = 0;
};

}  // namespace dealproof::odds
