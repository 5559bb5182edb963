// Drawing late is always possible: by induction this order has never drawn more than the given one,
// so the stock card that the given order plays a card on is still to come, if no earlier one fits.
#include "solver/analysis/natural_order.h"

namespace dealproof {

GolfPlayOrder WithoutNeedlessDraws(const GolfInstance& instance, const GolfPlayOrder& moves) {
  if (instance.rules().draw == DrawRule::kWhenStuck) return moves;
  GolfPlayOrder natural;
  natural.reserve(moves.size());
  std::span<const Card> stock = instance.stock();
  int top = instance.foundation_rank();
  for (const GolfMove& move : moves) {
    if (move.from == kFromStock) continue;
    const int rank = instance.rules().RankOf(move.card);
    for (; !instance.Fits(rank, top) && !stock.empty(); stock = stock.subspan(1)) {
      natural.push_back({stock.front(), kFromStock});
      top = instance.rules().RankOf(stock.front());
    }
    natural.push_back(move);
    top = rank;
  }
  return natural;
}

}  // namespace dealproof
