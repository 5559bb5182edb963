#include "solver/odds/golf/table.h"

#include <algorithm>
#include <climits>
#include <numeric>

namespace dealproof::odds {
namespace {

constexpr int kMostListedPerHidden = 64;

}  // namespace

GolfWorld::GolfWorld(const GolfInstance& deal) : stock(deal.stock().rbegin(), deal.stock().rend()) {
  for (int node = 0; node < deal.size(); ++node) tableau.push_back(deal.card(node));
}

GolfGuesser::GolfGuesser(const GolfView& view) : view_(view) {
  world_.stock.resize(view.stock());
  for (int node = 0; node < view.size(); ++node) {
    world_.tableau.push_back(view.card(node));
    if (view.card(node) == kUnseenCard) face_down_.push_back(node);
  }
  if (view.unseen_count() / kMostListedPerHidden > view.hidden()) {
    std::partial_sum(view.unseen().begin(), view.unseen().end(), std::back_inserter(totals_));
    return;
  }
  for (int rank = 1; rank <= view.table().ranks(); ++rank) {
    ranks_.insert(ranks_.end(), view.unseen()[rank], rank);
  }
}

Card GolfGuesser::Deal(int dealt, Random& random) {
  if (totals_.empty()) {
    std::swap(ranks_[dealt], ranks_[random.Between(dealt, view_.unseen_count() - 1)]);
    return {ranks_[dealt]};
  }
  while (true) {
    const auto total = std::ranges::upper_bound(totals_, random.Below(view_.unseen_count()));
    const int rank = static_cast<int>(total - totals_.begin());
    if (random.Below(view_.unseen()[rank]) < dealt_[rank]) continue;
    ++dealt_[rank];
    return {rank};
  }
}

const GolfWorld& GolfGuesser::Next(Random& random) {
  dealt_.assign(totals_.size(), 0);
  int dealt = 0;
  for (const int node : face_down_) world_.tableau[node] = Deal(dealt++, random);
  for (Card& card : world_.stock) card = Deal(dealt++, random);
  return world_;
}

void GolfTable::Take(int step) {
  if (step == kDrawStep) return view_.Draw(world_.stock[view_.stock() - 1]);
  view_.Play(step);
  for (const int lower : view_.covers(step)) {
    if (view_.covering(lower) == 0 && view_.card(lower) == kUnseenCard) {
      view_.TurnUp(lower, world_.tableau[lower]);
    }
  }
}

GolfInstance AsDeal(const GolfView& view, const GolfWorld& world) {
  std::vector<int> used(view.table().ranks() + 1);
  const auto suited = [&](int rank) {
    return rank == view.rules().wild_rank()
               ? kWildCard
               : Card{rank, static_cast<Suit>(used[rank]++ % kSuits + 1)};
  };
  GolfCards cards = {.slots = std::vector<GolfSlot>(view.size())};
  for (int node = 0; node < view.size(); ++node) {
    if (view.played(node)) continue;
    cards.slots[node].card = suited(view.rules().RankOf(world.tableau[node]));
    for (const int lower : view.covers(node)) cards.slots[lower].covered_by.push_back(node + 1);
  }
  if (view.top() != kEmptyFoundation) cards.foundation = suited(view.top());
  for (int i = view.stock() - 1; i >= 0; --i)
    cards.stock.push_back(suited(view.rules().RankOf(world.stock[i])));
  return {view.rules(), std::move(cards), {.cards = INT_MAX / kSuits, .edges = INT_MAX}};
}

}  // namespace dealproof::odds
