// How sure a share of wins is.
#pragma once

#include <cstdint>

namespace dealproof {

// So many standard errors to either side make a 95% interval.
inline constexpr double kErrors95 = 1.959963984540054;

struct Interval {
  double low = 0;
  double high = 1;
};

// Wilson's 95% interval.
Interval WilsonInterval(double successes, double trials);

// The games that a player has played, deal by deal.
class WinTally {
 public:
  void AddDeal(uint64_t games, uint64_t wins, uint64_t cards_left);

  uint64_t deals() const { return deals_; }
  uint64_t games() const { return games_; }
  uint64_t wins() const { return wins_; }
  double win_rate() const { return PerGame(wins_); }
  double cards_left() const { return PerGame(cards_left_); }

  // Of one deal, for that deal. Of several, for deals like them: the games of one deal go alike, so
  // they count as fewer, by how much the deals differ.
  Interval interval() const;

 private:
  double PerGame(uint64_t total) const;

  uint64_t deals_ = 0;
  uint64_t games_ = 0;
  uint64_t wins_ = 0;
  uint64_t cards_left_ = 0;
  double squared_rates_ = 0;  // Of each deal, times its games.
};

}  // namespace dealproof
