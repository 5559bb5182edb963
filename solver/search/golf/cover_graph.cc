#include "solver/search/golf/cover_graph.h"

#include <algorithm>
#include <utility>

namespace dealproof::golf {
namespace {

// Each link from a card to one that it covers saves a chain, so this is a matching, grown by
// augmenting paths. A pass moves a card at most once, which keeps it linear in the edges.
class Linker {
 public:
  explicit Linker(const GolfInstance& instance) : instance_(instance), links_(instance.size()) {
    constexpr int kMostPasses = 8;
    for (bool gained = true; gained && pass_ < kMostPasses; ++pass_) {
      gained = false;
      for (int node = 0; node < instance.size(); ++node) gained |= above(node) < 0 && Link(node);
    }
  }

  // -1 for the first card of a chain.
  int above(int node) const { return links_[node].above; }

 private:
  struct Links {
    int above = -1;
    int below = -1;
    int asked_in = -1;  // The last pass in which a card asked it to give up its link upwards.
    int asked_by = -1;
  };

  bool Link(int node) {
    queue_.assign(1, node);
    for (size_t next = 0; next < queue_.size(); ++next) {
      const int lower = queue_[next];
      for (const int upper : instance_.covered_by(lower)) {
        const int rival = links_[upper].below;
        if (rival < 0) {
          Relink(upper, lower);
          return true;
        }
        if (std::exchange(links_[rival].asked_in, pass_) == pass_) continue;
        links_[rival].asked_by = lower;
        queue_.push_back(rival);
      }
    }
    return false;
  }

  void Relink(int upper, int lower) {
    for (; upper >= 0; lower = links_[lower].asked_by) {
      links_[upper].below = lower;
      std::swap(upper, links_[lower].above);
    }
  }

  const GolfInstance& instance_;
  std::vector<Links> links_;
  std::vector<int> queue_;
  int pass_ = 0;
};

}  // namespace

Chains SplitIntoChains(const GolfInstance& instance) {
  const Linker linker(instance);
  Chains chains = {.chain_of = std::vector<int>(instance.size())};
  for (int node = 0; node < instance.size(); ++node) {
    const int upper = linker.above(node);
    if (upper < 0) chains.lengths.push_back(0);
    chains.chain_of[node] = upper < 0 ? chains.count() - 1 : chains.chain_of[upper];
    ++chains.lengths[chains.chain_of[node]];
  }
  return chains;
}

std::vector<int> HeightsOf(const GolfInstance& instance) {
  std::vector<int> heights(instance.size());
  for (int node = instance.size() - 1; node >= 0; --node) {
    for (const int lower : instance.covers(node)) {
      heights[node] = std::max(heights[node], heights[lower] + 1);
    }
  }
  return heights;
}

}  // namespace dealproof::golf
