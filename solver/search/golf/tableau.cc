#include "solver/search/golf/tableau.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

#include "solver/search/golf/cover_graph.h"

namespace dealproof::golf {

Tableau::Tableau(const GolfInstance& instance)
    : instance_(instance),
      cards_left_(instance.size()),
      covering_(instance.size()),
      height_(HeightsOf(instance)),
      priority_(instance.size()),
      lined_up_(instance.size()),
      index_(instance.size()),
      rank_begin_(instance.ranks() + 2) {
  std::vector<int> covering_cards(instance.ranks() + 1);
  for (int node = 0; node < instance.size(); ++node) {
    covering_[node] = static_cast<int>(instance.covered_by(node).size());
    ++rank_begin_[instance.rank(node) + 1];
    if (height_[node] > 0) ++covering_cards[instance.rank(node)];
  }
  std::partial_sum(rank_begin_.begin(), rank_begin_.end(), rank_begin_.begin());
  rival_begin_ = rank_begin_;
  if (instance.rules().draw == DrawRule::kWhenStuck) {
    for (int rank = 1; rank <= instance.ranks(); ++rank) {
      rival_begin_[rank] += covering_cards[rank];
    }
  }
  LayOutKey();
}

// A field for each chain counts the cards taken from it.
void Tableau::LayOutKey() {
  const Chains chains = SplitIntoChains(instance_);
  std::vector<KeyField> fields;
  int word = 0;
  int bit = 0;
  for (const unsigned cards : chains.lengths) {
    const int width = static_cast<int>(std::bit_width(cards));
    if (bit + width > 64) std::tie(word, bit) = std::pair(word + 1, 0);
    fields.push_back({word, uint64_t{1} << bit});
    bit += width;
  }
  field_.reserve(instance_.size());
  for (const int chain : chains.chain_of) field_.push_back(fields[chain]);
  key_.resize(word + 2);
}

void Tableau::Prioritize(Random& random, int noise) {
  constexpr int kGrain = 16;
  for (int node = 0; node < instance_.size(); ++node) {
    priority_[node] = kGrain * height_[node] + random.Below(kGrain * noise);
  }
  std::iota(lined_up_.begin(), lined_up_.end(), 0);
  std::ranges::sort(lined_up_, {}, [&](int node) {
    return std::tuple(instance_.rank(node), height_[node] == 0, -priority_[node], node);
  });
  exposed_.assign(instance_.size() / 64 + 1, 0);
  for (int index = 0; index < instance_.size(); ++index) {
    const int node = lined_up_[index];
    index_[node] = index;
    if (covering_[node] == 0) Flip(node);
  }
}

int Tableau::FirstExposed(Range range) const {
  for (int index = range.begin; index < range.end; index = (index | 63) + 1) {
    if (const uint64_t bits = exposed_[index / 64] >> index % 64) {
      return std::min(index + std::countr_zero(bits), range.end);
    }
  }
  return range.end;
}

// A card that covers nothing can wait while another of its rank is exposed: the two can swap places
// in any line. If drawing needs being stuck, uncovering a card early may do harm, so there the
// other must cover nothing too.
Tableau::Range Tableau::Advance(Range range) const {
  for (range.begin = FirstExposed(range); !range.empty(); range.begin = FirstExposed(range)) {
    const int node = First(range);
    const int rank = instance_.rank(node);
    if (height_[node] > 0 || FirstExposed({rival_begin_[rank], range.end}) == range.begin) break;
    range.begin = rank_begin_[rank + 1];
  }
  return range;
}

void Tableau::Take(int node) {
  Flip(node);
  for (const int lower : instance_.covers(node)) {
    if (--covering_[lower] == 0) Flip(lower);
  }
  key_[field_[node].word] += field_[node].unit;
  --cards_left_;
}

void Tableau::PutBack(int node) {
  Flip(node);
  for (const int lower : instance_.covers(node)) {
    if (covering_[lower]++ == 0) Flip(lower);
  }
  key_[field_[node].word] -= field_[node].unit;
  ++cards_left_;
}

std::span<const uint64_t> Tableau::Key(uint64_t tag) {
  key_.back() = tag;
  return key_;
}

}  // namespace dealproof::golf
