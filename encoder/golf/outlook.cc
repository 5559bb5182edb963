#include "encoder/golf/outlook.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "games/rules/golf_position.h"

namespace dealproof {

GolfOutlook::GolfOutlook(const GolfInstance& instance, Goal goal, Cnf& cnf)
    : instance_(instance),
      must_win_(goal == Goal::kWin),
      depths_(nodes()),
      nodes_of_rank_(instance.ranks() + 1),
      cards_of_rank_(instance.ranks() + 1),
      tops_for_(instance.ranks() + 1),
      ranks_on_(instance.ranks() + 1),
      runs_(cards()) {
  for (int card = 0; card < cards(); ++card) names_.push_back(Describe(card));
  for (int node = nodes() - 1; node >= 0; --node) {
    for (const int lower : instance.covers(node)) {
      depths_[node] = std::max(depths_[node], depths_[lower] + 1);
    }
  }
  IndexRanks();
  FindRuns(cnf);
  if (must_win_) DropRunsAfterCoveredCards();
}

int GolfOutlook::rank(int card) const {
  if (card < nodes()) return instance_.rank(card);
  return card == base(0) ? instance_.foundation_rank() : instance_.stock_rank(card - base(1));
}

std::string GolfOutlook::Describe(int card) const {
  if (card < nodes()) {
    return fmt::format("{} of {} {}", ToString(instance_.card(card)),
                       instance_.cards().slots.empty() ? "column" : "slot", instance_.place(card));
  }
  if (card == base(0)) return "the foundation";
  return fmt::format("stock card {} ({})", card - base(0),
                     ToString(instance_.stock()[card - base(1)]));
}

void GolfOutlook::IndexRanks() {
  for (int card = 0; card < cards(); ++card) {
    cards_of_rank_[rank(card)].push_back(card);
    if (card < nodes()) nodes_of_rank_[rank(card)].push_back(card);
  }
  const int ranks = instance_.ranks();
  for (int rank = 1; rank <= ranks; ++rank) {
    if (nodes_of_rank_[rank].empty()) continue;
    for (const int top : instance_.table().TopsFor(rank)) {
      if (cards_of_rank_[top].empty()) continue;
      tops_for_[rank].push_back(top);
      ranks_on_[top].push_back(rank);
    }
  }
}

// Plays a relaxed game in which no card is used up: a node can be in a run if every card on it can
// have gone by then, and it fits on the base or on another node that can be in the run.
void GolfOutlook::FindRuns(Cnf& cnf) {
  std::vector<int> covering(nodes());
  std::vector<std::vector<int>> uncovered(nodes_of_rank_.size());  // By rank.
  for (int node = 0; node < nodes(); ++node) {
    covering[node] = static_cast<int>(instance_.covered_by(node).size());
    if (covering[node] == 0) uncovered[rank(node)].push_back(node);
  }
  std::vector<int> fits_in_run(nodes_of_rank_.size(), -1);  // By rank: the latest such run.
  int64_t placements = 0;
  for (int run = 0; run <= draws(); ++run) {
    std::vector<int> open = {base(run)};
    while (!open.empty()) {
      const int card = open.back();
      open.pop_back();
      runs_[card].push_back(run);
      ++placements;
      for (const int next : ranks_on(rank(card))) {
        if (std::exchange(fits_in_run[next], run) == run) continue;
        open.insert(open.end(), uncovered[next].begin(), uncovered[next].end());
      }
      if (card >= nodes() || runs_[card].size() > 1) continue;
      for (const int lower : instance_.covers(card)) {
        if (--covering[lower] > 0) continue;
        uncovered[rank(lower)].push_back(lower);
        if (fits_in_run[rank(lower)] == run) open.push_back(lower);
      }
    }
    cnf.Expect(placements);
  }
}

void GolfOutlook::DropRunsAfterCoveredCards() {
  for (int node = nodes() - 1; node >= 0; --node) {
    for (const int lower : instance_.covers(node)) {
      while (last_run(node) > last_run(lower)) runs_[node].pop_back();
    }
  }
}

bool GolfOutlook::ShareARun(int card, int other) const {
  return std::ranges::any_of(runs(card),
                             [&](int run) { return std::ranges::binary_search(runs(other), run); });
}

std::vector<int> GolfOutlook::CardsAbove(int node) const {
  constexpr size_t kFew = 8;  // All of them would make the CNF of a tall column quadratic.
  std::vector<int> above(instance_.covered_by(node).begin(), instance_.covered_by(node).end());
  for (size_t next = 0; next < above.size() && above.size() < kFew; ++next) {
    for (const int upper : instance_.covered_by(above[next])) {
      if (above.size() < kFew && std::ranges::count(above, upper) == 0) above.push_back(upper);
    }
  }
  return above;
}

bool GolfOutlook::Prefers(int node, int other) const {
  return std::tuple(depths_[node], instance_.covers(node).size(), other) >
         std::tuple(depths_[other], instance_.covers(other).size(), node);
}

// Swapping the node with a rival of its rank that covers all that it covers uncovers nothing later.
// If both cover the same cards, it uncovers nothing sooner either.
std::vector<int> GolfOutlook::Rivals(int node, Cnf& cnf) const {
  const std::span<const int> own = instance_.covers(node);
  std::vector<int> rivals;
  for (const int other : nodes_of_rank(rank(node))) {
    cnf.Step();
    const std::span<const int> theirs = instance_.covers(other);
    if (theirs.size() != own.size() && !sooner_is_harmless()) continue;
    if (Prefers(other, node) && std::ranges::includes(theirs, own)) rivals.push_back(other);
  }
  return rivals;
}

GolfPlayOrder GolfOutlook::Moves(std::span<const int> cards) const {
  std::vector<int> steps;
  for (const int card : cards) {
    if (card != base(0)) steps.push_back(card < nodes() ? card : kDrawStep);
  }
  while (!steps.empty() && steps.back() == kDrawStep) steps.pop_back();
  return ToPlayOrder(instance_, steps);
}

}  // namespace dealproof
