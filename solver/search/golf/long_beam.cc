#include "solver/search/golf/long_beam.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "games/rules/random.h"

namespace dealproof::golf {
namespace {

// A wider tableau has so many ways through it that draws say little of a position.
constexpr size_t kMostChains = 16;
constexpr int64_t kCostOfADraw = 1000;  // Taking a card earns the height of the chain beneath it.

}  // namespace

struct LongBeam::Position {
  int64_t cost;
  uint64_t key;  // Of the tableau. Two that share one by chance only narrow the beam.
  int top;
  int drawn;
};

struct LongBeam::Branch {
  Position after;
  int parent;
  int node;
};

LongBeam::LongBeam(const GolfInstance& instance) : instance_(instance) {
  Random random(1);
  for (int node = 0; node < instance.size(); ++node) {
    const std::span<const int> uppers = instance.covered_by(node);
    const auto upper =
        std::ranges::find_if(uppers, [&](int n) { return chains_[chain_of_[n]].back() == n; });
    if (upper == uppers.end()) chains_.emplace_back();
    chain_of_.push_back(upper == uppers.end() ? std::ssize(chains_) - 1 : chain_of_[*upper]);
    depth_in_chain_.push_back(static_cast<int>(chains_[chain_of_[node]].size()));
    chains_[chain_of_[node]].push_back(node);
    keys_.push_back(random.Next());
  }
  heights_.resize(instance.size());
  for (int node = instance.size() - 1; node >= 0; --node) {
    for (const int lower : instance.covers(node))
      heights_[node] = std::max(heights_[node], heights_[lower] + 1);
  }
}

bool LongBeam::Suits() const { return chains_.size() <= kMostChains; }

size_t LongBeam::Widest(size_t memory) const {
  return memory / (instance_.size() * 2 * sizeof(int) +
                   chains_.size() * 4 * (sizeof(Branch) + sizeof(int)) + 4 * sizeof(Position));
}

// A card is taken after the fewest draws that it needs. When drawing needs being stuck, only the
// cards that need the fewest can come next.
void LongBeam::AddBranches(const Position& from, const int* taken, int parent,
                           std::vector<Branch>& branches) const {
  const auto is_taken = [&](int node) { return taken[chain_of_[node]] > depth_in_chain_[node]; };
  const int stock = static_cast<int>(instance_.stock().size());
  const size_t first = branches.size();
  int fewest = stock;
  for (size_t chain = 0; chain < chains_.size(); ++chain) {
    if (taken[chain] == std::ssize(chains_[chain])) continue;
    const int node = chains_[chain][taken[chain]];
    if (!std::ranges::all_of(instance_.covered_by(node), is_taken)) continue;
    const int rank = instance_.rank(node);
    int drawn = from.drawn;
    int top = from.top;
    while (!instance_.Fits(rank, top) && drawn < stock) top = instance_.stock_rank(drawn++);
    if (!instance_.Fits(rank, top)) continue;
    fewest = std::min(fewest, drawn);
    const int64_t cost = from.cost + kCostOfADraw * (drawn - from.drawn) - heights_[node];
    branches.push_back({{cost, from.key ^ keys_[node], rank, drawn}, parent, node});
  }
  if (instance_.rules().draw == DrawRule::kAnyTime) return;
  const auto later = [&](const Branch& branch) { return branch.after.drawn > fewest; };
  branches.erase(std::remove_if(branches.begin() + first, branches.end(), later), branches.end());
}

// Of branches to one tableau and top, the cheapest stands for all.
void LongBeam::KeepBest(std::vector<Branch>& branches, size_t width) {
  absl::flat_hash_map<uint64_t, size_t> places(branches.size());
  for (const Branch branch : branches) {
    const auto [place, is_new] =
        places.try_emplace(branch.after.key + branch.after.top, places.size());
    Branch& kept = branches[place->second];
    if (is_new || branch.after.cost < kept.after.cost) kept = branch;
  }
  branches.resize(places.size());
  if (branches.size() <= width) return;
  std::ranges::nth_element(branches, branches.begin() + width, {}, [](const Branch& branch) {
    return std::pair(branch.after.cost, branch.after.key);
  });
  branches.resize(width);
}

std::optional<std::vector<int>> LongBeam::Run(size_t width, NodeMeter& meter) const {
  const size_t chains = chains_.size();
  std::vector<Position> layer = {{0, 0, instance_.foundation_rank(), 0}};
  std::vector<int> taken(chains);  // For each position, of each chain.
  std::vector<int> taken_before;
  std::vector<std::vector<std::pair<int, int>>> trail;  // Each position's parent and card.
  std::vector<Branch> branches;
  while (std::ssize(trail) < instance_.size()) {
    branches.clear();
    for (int parent = 0; parent < std::ssize(layer); ++parent) {
      if (!meter.Spend(1)) return std::nullopt;
      AddBranches(layer[parent], &taken[parent * chains], parent, branches);
    }
    if (branches.empty()) return std::nullopt;
    KeepBest(branches, width);
    layer.clear();
    taken.swap(taken_before);
    taken.resize(branches.size() * chains);
    trail.emplace_back().reserve(branches.size());
    for (const auto& [after, parent, node] : branches) {
      std::copy_n(&taken_before[parent * chains], chains, &taken[layer.size() * chains]);
      ++taken[layer.size() * chains + chain_of_[node]];
      layer.push_back(after);
      trail.back().emplace_back(parent, node);
    }
  }
  std::vector<int> nodes(trail.size());
  for (int move = instance_.size() - 1, at = 0; move >= 0; --move) {
    std::tie(at, nodes[move]) = trail[move][at];
  }
  return nodes;
}

}  // namespace dealproof::golf
