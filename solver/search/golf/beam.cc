#include "solver/search/golf/beam.h"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace dealproof::golf {

const Taste& TasteFor(const GolfInstance& instance) {
  static constexpr Taste kWithStock = {.slack_wanted = 5,
                                       .without_slack = 5,
                                       .cost_of_want = 8,
                                       .blocking = -40,
                                       .height = 12,
                                       .gap = 10,
                                       .rank_heights = 0,
                                       .target = 110,
                                       .failure = 45,
                                       .other_failure = 25,
                                       .lead = 6,
                                       .first_width = 6};
  static constexpr Taste kWithoutStock = {.slack_wanted = 2,
                                          .without_slack = 2,
                                          .cost_of_want = 55,
                                          .blocking = -30,
                                          .height = 18,
                                          .gap = 10,
                                          .rank_heights = -7,
                                          .target = 150,
                                          .failure = 45,
                                          .other_failure = 25,
                                          .lead = 14,
                                          .first_width = 20};
  return instance.stock().empty() ? kWithoutStock : kWithStock;
}

template <int kWords>
std::vector<int> FirstWeights(const GolfInstance& instance, const PackedDeal<kWords>& deal,
                              const Direction<kWords>& direction) {
  constexpr int kWidestGap = 5;
  const Taste& taste = TasteFor(instance);
  const int ranks = instance.table().plain_ranks();
  const bool wraps = instance.table().wraps();
  std::array<int, sizeof(RankLanes<kWords>)> rank_heights = {};
  for (const auto& card : direction.cards) rank_heights[card.lane] += card.height;
  std::vector<int> weights(instance.size());
  for (int node = 0; node < instance.size(); ++node) {
    const auto& card = direction.cards[node];
    weights[node] = taste.height * card.height + taste.rank_heights * rank_heights[card.lane];
    const auto blocked =
        &direction == &deal.forward ? instance.covers(node) : instance.covered_by(node);
    if (blocked.empty()) continue;
    const int gap = std::abs(instance.rank(node) - instance.rank(blocked.front()));
    weights[node] +=
        taste.blocking + taste.gap * std::min({gap, wraps ? ranks - gap : gap, kWidestGap});
  }
  return weights;
}

template <int kWords>
std::vector<int> SharesLeft(std::span<const CardSet<kWords>> tableaus, int cards) {
  constexpr size_t kSample = 16;
  const size_t sample = std::min(kSample, tableaus.size());
  std::vector<int> shares(cards);
  for (size_t i = 0; i < sample; ++i) {
    const int unit = 256 / static_cast<int>(sample);
    tableaus[i * tableaus.size() / sample].ForEach([&](size_t card) { shares[card] += unit; });
  }
  return shares;
}

template std::vector<int> FirstWeights(const GolfInstance&, const PackedDeal<1>&,
                                       const Direction<1>&);
template std::vector<int> FirstWeights(const GolfInstance&, const PackedDeal<kMostWords>&,
                                       const Direction<kMostWords>&);
template std::vector<int> SharesLeft(std::span<const CardSet<1>>, int);
template std::vector<int> SharesLeft(std::span<const CardSet<kMostWords>>, int);

}  // namespace dealproof::golf
