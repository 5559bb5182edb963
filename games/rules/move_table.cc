#include "games/rules/move_table.h"

#include <cstdlib>

namespace dealproof {
namespace {

using Fit = MoveTable::Fit;

Lists ListFits(int ranks, std::span<const Fit> fits, int Fit::* key, int Fit::* value) {
  return {ranks + 1, ranks + fits.size(), [&](const auto& add) {
            for (Fit fit = {1, kEmptyFoundation}; fit.rank <= ranks; ++fit.rank) {
              add(fit.*key, fit.*value);
            }
            for (const Fit fit : fits) add(fit.*key, fit.*value);
          }};
}

}  // namespace

MoveTable::MoveTable(int ranks, std::span<const Fit> fits, int wild)
    : ranks_(ranks),
      wild_(wild),
      ranks_on_(ListFits(ranks, fits, &Fit::top, &Fit::rank)),
      tops_for_(ListFits(ranks, fits, &Fit::rank, &Fit::top)) {
  for (const auto [rank, top] : fits) {
    if (rank == wild || top == wild) continue;
    const int gap = std::abs(rank - top);
    const bool across = gap > 1 && gap == plain_ranks() - 1;
    wraps_ |= across;
    neighbours_but_wild_ &= gap == 1 || across;
  }
}

}  // namespace dealproof
