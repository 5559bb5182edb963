#include "solver/odds/golf/quick_player.h"

#include <algorithm>
#include <limits>

namespace dealproof::odds {
namespace {

constexpr int kCardsAhead = 12;
constexpr int kMostLooks = 400;       // At the runs that begin with one card.
constexpr int kNoticedPerRank = 4;    // Of the exposed cards.
constexpr float kMisjudgment = 0.8F;  // The most by which a slip changes a run's worth.
constexpr int kMovesPerOversight = 100;
constexpr float kWin = 1e6F;
constexpr float kNever = -std::numeric_limits<float>::infinity();

constexpr Tastes kFaceDownTastes = {0.473F, 0.376F, 2.430F, 0.233F, 2.783F, 8.144F,
                                    0.577F, 0.981F, 1.640F, 1.529F, 0.706F, 1.504F};
constexpr Tastes kOpenTastes = {0.918F, 0.569F,  2.016F, -1.140F, 2.250F, 6.413F,
                                0.654F, -0.355F, 2.512F, 2.379F,  1.195F, 1.692F};
constexpr Tastes kNoStockTastes = {1.538F, 0.622F,  1.091F, -1.601F, 3.925F, 7.951F,
                                   0.533F, -0.430F, 7.266F, 2.539F,  0.893F, 0.319F};

float Slip(uint64_t salt, int rank, Suit suit) {
  Random random(salt + static_cast<uint64_t>(rank) * kSuits + static_cast<uint64_t>(suit));
  return kMisjudgment * static_cast<float>(random.Between(-512, 512)) / 512;
}

}  // namespace

const Tastes& TastesFor(const GolfView& view) {
  return view.face_down() > 0 ? kFaceDownTastes : view.stock() > 0 ? kOpenTastes : kNoStockTastes;
}

QuickGolfer::QuickGolfer(const GolfView& view, const Tastes& tastes)
    : view_(&view),
      table_(&view.table()),
      tastes_(tastes),
      nodes_(view.size()),
      ranks_(view.table().ranks() + 1),
      top_(view.top()),
      stock_(view.stock()),
      cards_left_(view.cards_left()),
      face_down_(view.face_down()),
      unseen_(view.unseen_count()) {
  constexpr int kMostHeight = 8;
  constexpr float kMostLoad = 16;
  std::vector<int> heights(view.size());
  std::vector<float> loads(view.size());
  for (int node = view.size() - 1; node >= 0; --node) {
    if (view.played(node)) continue;
    double load = 0;
    for (const int lower : view.covers(node)) {
      heights[node] = std::clamp(heights[lower] + 1, heights[node], kMostHeight);
      load += (1.0 + loads[lower]) / view.covering(lower);
    }
    loads[node] = std::min(kMostLoad, static_cast<float>(load));
    const float worth =
        1 + tastes[kForHeight] * static_cast<float>(heights[node]) + tastes[kForLoad] * loads[node];
    nodes_[node] = {view.rank(node), view.covering(node), worth, view.card(node).suit};
    if (view.card(node) != kUnseenCard) ++ranks_[view.rank(node)].shown;
  }
  int room = 0;
  for (int rank = 0; rank < std::ssize(ranks_); ++rank) {
    ranks_[rank].unseen = view.unseen()[rank];
    ranks_[rank].first_exposed = room;
    room += ranks_[rank].shown + std::min(ranks_[rank].unseen, face_down_);
  }
  exposed_.resize(room);
  for (int node = 0; node < view.size(); ++node) {
    if (view.covering(node) == 0) Expose(node);
  }
}

inline void QuickGolfer::CountExposed(int rank, int change) {
  if (change > 0) links_ += ranks_[rank].takers;
  for (const int top : table_->TopsFor(rank).subspan(1)) {
    Rank& base = ranks_[top];
    starters_ -= base.takers > 0 ? base.unseen : 0;
    base.takers += change;
    starters_ += base.takers > 0 ? base.unseen : 0;
    links_ += base.exposed > 0 && top != rank ? change : 0;
  }
  if (change < 0) links_ -= ranks_[rank].takers;
}

inline void QuickGolfer::Expose(int node) {
  Rank& rank = ranks_[nodes_[node].rank];
  exposed_[rank.first_exposed + rank.exposed] = node;
  if (rank.exposed++ == 0) CountExposed(nodes_[node].rank, 1);
}

// The rank's last exposed card takes its place.
inline void QuickGolfer::Lift(int rank, int index) {
  Rank& from = ranks_[rank];
  exposed_[from.first_exposed + index] = exposed_[from.first_exposed + --from.exposed];
  if (from.exposed == 0) CountExposed(rank, -1);
}

inline void QuickGolfer::See(int rank) {
  --ranks_[rank].unseen;
  --unseen_;
  starters_ -= ranks_[rank].takers > 0 ? 1 : 0;
}

inline float QuickGolfer::Need(int rank) const {
  int shown = 0;
  int unseen = 0;
  for (const int top : table_->TopsFor(rank).subspan(1)) {
    shown += ranks_[top].shown;
    unseen += ranks_[top].unseen;
  }
  const float cards = static_cast<float>(ranks_[rank].shown) +
                      face_down_share_ * static_cast<float>(ranks_[rank].unseen);
  const float bases = tastes_[kBasesInTableau] * static_cast<float>(shown) +
                      base_share_ * static_cast<float>(unseen);
  return cards * (cards + tastes_[kNeedOfOne]) / (bases + tastes_[kLeastBases]);
}

// Of the ranks whose need changes when a card of this one is played.
inline float QuickGolfer::NeedAround(int rank) const {
  float need = Need(rank);
  for (const int other : table_->RanksOn(rank)) need += Need(other);
  return need;
}

inline float QuickGolfer::Stopping(int top, int turned_up) const {
  int fitting = 0;
  if (turned_up > 0) {
    for (const int rank : table_->RanksOn(top)) fitting += ranks_[rank].unseen;
  }
  return per_unseen_ * (tastes_[kForCarryingOn] * static_cast<float>(turned_up * fitting) +
                        tastes_[kForNextDraw] * static_cast<float>(stock_ > 0 ? starters_ : 0)) +
         tastes_[kForLinks] * static_cast<float>(links_);
}

// The worth of the best run that starts with this exposed card.
float QuickGolfer::RunFrom(int rank, int index, int turned_up, int depth) {
  ++looks_;
  if (depth == cards_left_) return kWin;
  const int at = ranks_[rank].first_exposed + index;
  const int node = exposed_[at];
  const float need = NeedAround(rank);
  --ranks_[rank].shown;
  float worth = nodes_[node].worth + tastes_[kAgainstNeed] * (need - NeedAround(rank));
  Lift(rank, index);
  const std::span<const int> covers = view_->covers(node);
  for (const int lower : covers) {
    if (--nodes_[lower].covering > 0) continue;
    const bool face_down = nodes_[lower].rank == 0;
    worth += tastes_[face_down ? kForTurningUp : kForUncovering];
    face_down ? void(++turned_up) : Expose(lower);
  }

  float rest = kNever;
  const bool looks_on = depth < kCardsAhead && looks_ < kMostLooks;
  for (const int next : looks_on ? table_->RanksOn(rank) : std::span<const int>()) {
    for (int i = std::max(0, ranks_[next].exposed - kNoticedPerRank); i < ranks_[next].exposed;
         ++i) {
      rest = std::max(rest, RunFrom(next, i, turned_up, depth + 1));
    }
  }
  if (rest == kNever || (stock_ > 0 && view_->rules().draw == DrawRule::kAnyTime)) {
    rest = std::max(rest, Stopping(rank, turned_up));
  }

  for (const int lower : covers) {
    if (nodes_[lower].covering++ > 0 || nodes_[lower].rank == 0) continue;
    Lift(nodes_[lower].rank, ranks_[nodes_[lower].rank].exposed - 1);
  }
  Expose(node);
  std::swap(exposed_[at], exposed_[ranks_[rank].first_exposed + ranks_[rank].exposed - 1]);
  ++ranks_[rank].shown;
  return worth + rest;
}

float QuickGolfer::KnownRunFrom(int rank, int index, JudgedRuns& known) {
  const int node = exposed_[ranks_[rank].first_exposed + index];
  const auto found = std::ranges::find(known, node, &JudgedRuns::value_type::first);
  if (found != known.end()) return found->second;
  return known.emplace_back(node, RunFrom(rank, index, 0, 1)).second;
}

std::optional<int> QuickGolfer::Choose(Effort& effort, Random* slips, JudgedRuns* known) {
  if (cards_left_ == 0) return std::nullopt;
  int fitting = 0;
  std::optional<int> choice;
  for (const int rank : table_->RanksOn(top_)) {
    fitting += ranks_[rank].exposed;
    if (ranks_[rank].exposed > 0) choice = exposed_[ranks_[rank].first_exposed];
  }
  effort.Spend(1);
  if (fitting == 0) return stock_ > 0 ? std::optional(kDrawStep) : std::nullopt;
  const bool may_draw = stock_ > 0 && view_->rules().draw == DrawRule::kAnyTime;
  if (fitting == 1 && !may_draw) return choice;
  if (slips && may_draw && slips->OneIn(kMovesPerOversight)) return kDrawStep;

  per_unseen_ = 1 / static_cast<float>(std::max(1, unseen_));
  face_down_share_ = per_unseen_ * static_cast<float>(face_down_);
  base_share_ =
      per_unseen_ * static_cast<float>(stock_) + tastes_[kBasesInTableau] * face_down_share_;
  const uint64_t salt = slips ? slips->Next() : 0;
  float best = may_draw ? Stopping(top_, 0) + tastes_[kForDrawing] : kNever;
  choice = kDrawStep;
  for (const int rank : table_->RanksOn(top_)) {
    for (int i = std::max(0, ranks_[rank].exposed - kNoticedPerRank); i < ranks_[rank].exposed;
         ++i) {
      const int node = exposed_[ranks_[rank].first_exposed + i];
      looks_ = 0;
      const float run = known ? KnownRunFrom(rank, i, *known) : RunFrom(rank, i, 0, 1);
      const float worth = run + (slips ? Slip(salt, rank, nodes_[node].suit) : 0);
      effort.Spend(2 * looks_);
      if (worth > best) choice = node;
      best = std::max(best, worth);
    }
  }
  return choice;
}

void QuickGolfer::Take(int step, const GolfWorld& world) {
  if (step == kDrawStep) return See(top_ = view_->rules().RankOf(world.stock[--stock_]));
  top_ = nodes_[step].rank;
  int index = ranks_[top_].exposed - 1;
  while (exposed_[ranks_[top_].first_exposed + index] != step) --index;
  Lift(top_, index);
  --ranks_[top_].shown;
  --cards_left_;
  for (const int lower : view_->covers(step)) {
    Node& node = nodes_[lower];
    if (--node.covering > 0) continue;
    if (node.rank == 0) {
      See(node.rank = view_->rules().RankOf(world.tableau[lower]));
      node.suit = world.tableau[lower].suit;
      ++ranks_[node.rank].shown;
      --face_down_;
    }
    Expose(lower);
  }
}

}  // namespace dealproof::odds
