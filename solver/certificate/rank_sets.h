// The sets of ranks whose bases a certificate of Golf counts. Any sets make a true certificate, and
// those that run out of bases soonest make a short one.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "games/rules/golf.h"

namespace dealproof::certificate {

inline constexpr int kMostRankSets = 32;

// A number for each set. The loops have a fixed length, so the compiler turns them into vectors.
struct Counts {
  std::array<int, kMostRankSets> of = {};

  Counts operator+(const Counts& other) const {
    Counts sum;
    for (int set = 0; set < kMostRankSets; ++set) sum.of[set] = of[set] + other.of[set];
    return sum;
  }
  Counts operator-(const Counts& other) const {
    Counts rest;
    for (int set = 0; set < kMostRankSets; ++set) rest.of[set] = of[set] - other.of[set];
    return rest;
  }
  bool AnyBelow(const Counts& least) const {
    int below = 0;
    for (int set = 0; set < kMostRankSets; ++set) below |= of[set] < least.of[set] ? 1 : 0;
    return below != 0;
  }
  void RaiseTo(Counts other) {
    for (int set = 0; set < kMostRankSets; ++set) of[set] = std::max(of[set], other.of[set]);
  }
};

class RankSets {
 public:
  explicit RankSets(const GolfInstance& instance);

  const std::vector<std::vector<int>>& ranks() const { return ranks_; }

  // What one card of this rank adds to each set's slack: in the stock, and in the tableau.
  const Counts& Bases(int rank) const { return by_rank_[rank].bases; }
  const Counts& Slack(int rank) const { return by_rank_[rank].slack; }
  // Just after it is taken. Forwards it is still a base, and backwards it still needs one.
  const Counts& GainOfTaking(int rank, bool forwards) const {
    return forwards ? by_rank_[rank].cards : by_rank_[rank].less_bases;
  }

 private:
  struct Roles {
    Counts cards;
    Counts bases;
    Counts slack;
    Counts less_bases;
  };

  std::vector<std::vector<int>> ranks_;
  std::vector<Roles> by_rank_;
};

}  // namespace dealproof::certificate
