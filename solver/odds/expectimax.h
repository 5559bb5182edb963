// Exact chances of a small position of either game, by looking at every way in which it can go on.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cmath>
#include <cstdint>
#include <vector>

#include "solver/odds/judgment.h"

namespace dealproof::odds {

using Packed = std::vector<uint8_t>;

// What can follow a position: either steps to choose from, or cards that may turn up.
template <typename Step>
struct Branch {
  Packed after;
  Step step = {};
  int cards = 0;  // How many unseen cards lead here; 0 for a step.
};

// A Model has a type Step, `Packed Start()`, and `int Expand(const Packed&,
// vector<Branch<Step>>&)`, which returns the cards left. It lists the steps at the start in the
// order of the legal ones.
template <typename Model>
class Expectimax {
 public:
  using Step = Model::Step;

  Expectimax(const Model& model, Effort& effort) : model_(model), effort_(effort) {}

  // Changes nothing if the effort runs out.
  void Judge(Judgment<Step>& judgment) {
    Judgment<Step> judged = judgment;
    Branches branches;
    model_.Expand(model_.Start(), branches);
    for (size_t i = 0; i < branches.size(); ++i) {
      const Prospect prospect = Of(branches[i].after);
      judged.steps[i].chance = Chance::Exact(prospect.chance);
      judged.steps[i].cards_left = prospect.cards_left;
    }
    judged.line.clear();
    while (!branches.empty() && branches[0].cards == 0) {
      const Branch<Step> best = std::move(branches[BestOf(branches).second]);
      judged.line.push_back(best.step);
      branches.clear();
      if (!Model::EndsLine(best.step)) model_.Expand(best.after, branches);
    }
    judged.firm = true;
    judged.method = "expectimax";
    judgment = std::move(judged);
  }

 private:
  using Branches = std::vector<Branch<Step>>;

  struct Prospect {
    double chance = 0;
    double cards_left = 0;

    // Chances that differ only by rounding are the same.
    bool Beats(const Prospect& other) const {
      const bool same = std::abs(chance - other.chance) <= 1e-12 * chance;
      return same ? cards_left < other.cards_left - 1e-12 : chance > other.chance;
    }
  };

  std::pair<Prospect, size_t> BestOf(const Branches& branches) {
    std::pair<Prospect, size_t> best = {Of(branches[0].after), 0};
    for (size_t i = 1; i < branches.size() && best.first.cards_left > 0; ++i) {
      if (const Prospect next = Of(branches[i].after); next.Beats(best.first)) best = {next, i};
    }
    return best;
  }

  Prospect Of(const Packed& position) {
    if (const auto found = known_.find(position); found != known_.end()) return found->second;
    Branches branches;
    const int cards_left = model_.Expand(position, branches);
    effort_.Spend(8 + 4 * branches.size());
    effort_.RequireMemory(known_.size() * (position.size() + 128));
    Prospect prospect = {cards_left == 0 ? 1.0 : 0.0, static_cast<double>(cards_left)};
    if (branches.empty()) return prospect;
    if (branches[0].cards == 0) return known_[position] = BestOf(branches).first;
    prospect = {};
    int cards = 0;
    for (const Branch<Step>& branch : branches) {
      const Prospect next = Of(branch.after);
      prospect.chance += branch.cards * next.chance;
      prospect.cards_left += branch.cards * next.cards_left;
      cards += branch.cards;
    }
    return known_[position] = {prospect.chance / cards, prospect.cards_left / cards};
  }

  const Model& model_;
  Effort& effort_;
  absl::flat_hash_map<Packed, Prospect> known_;
};

}  // namespace dealproof::odds
