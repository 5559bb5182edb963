#include "games/rules/move_table.h"

#include <cstdlib>
#include <numeric>

namespace dealproof {

MoveTable::Lists::Lists(int ranks, std::span<const Fit> fits, int Fit::* key, int Fit::* value)
    : begins_(ranks + 3), items_(ranks + fits.size()) {
  const auto for_each_fit = [&](const auto& visit) {
    for (int rank = 1; rank <= ranks; ++rank) visit(Fit{rank, kEmptyFoundation});
    for (const Fit fit : fits) visit(fit);
  };
  for_each_fit([&](Fit fit) { ++begins_[fit.*key + 2]; });
  std::partial_sum(begins_.begin(), begins_.end(), begins_.begin());
  for_each_fit([&](Fit fit) { items_[begins_[fit.*key + 1]++] = fit.*value; });
}

MoveTable::MoveTable(int ranks, std::span<const Fit> fits, int wild)
    : ranks_(ranks),
      wild_(wild),
      ranks_on_(ranks, fits, &Fit::top, &Fit::rank),
      tops_for_(ranks, fits, &Fit::rank, &Fit::top) {
  for (const auto [rank, top] : fits) {
    if (rank == wild || top == wild) continue;
    const int gap = std::abs(rank - top);
    const bool across = gap > 1 && gap == plain_ranks() - 1;
    wraps_ |= across;
    neighbours_but_wild_ &= gap == 1 || across;
  }
}

}  // namespace dealproof
