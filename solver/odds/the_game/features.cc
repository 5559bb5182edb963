#include "solver/odds/the_game/features.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace dealproof::odds {
namespace {

constexpr int kKnots = 18;  // Of a curve.
constexpr int kGaps = 11;   // Classes of a distance.

// Where each group of features begins.
constexpr int kRules = 0;                            // Players by play number.
constexpr int kHeld = kRules + 5 * 2;                // Cards held, by whether the deck lasts.
constexpr int kMemory = kHeld + 9 * 2;               // How much has been forgotten.
constexpr int kCurves = kMemory + 8;                 // See Curve.
constexpr int kJumps = kCurves + 11 * kKnots;        // The card that would jump back on each pile.
constexpr int kNearest = kJumps + 2 * 2 * 5 * 3;     // Each held card and its nearest pile.
constexpr int kPartners = kNearest + kGaps * 4 * 4;  // Each held card and those a jump away.
constexpr int kCheapest = kPartners + kGaps * 9;     // The three smallest steps.
constexpr int kBlocked = kCheapest + 3 * (kGaps + 1);  // Cards that no pile takes.
static_assert(kBlocked + 2 * 4 * 3 * 3 + 3 == kFeatures);

enum Curve {
  kRoom = 0,
  kUntaken = 4,
  kTakenOnce,
  kTakenBothWays,
  kTakenByAll,
  kHidden,
  kDeck,
  kPairs
};

// A count as it is, and shared between the two knots beside it, which lie closer near zero.
void AddCurve(Features& features, int curve, float count) {
  if (count <= 0) return;
  features.Add(kCurves + curve * kKnots + kKnots - 1, count / 24);
  const float at = std::sqrt(count) * 1.4F;
  const int knot = static_cast<int>(at);
  const float rest = at - static_cast<float>(knot);
  if (knot > 0) features.Add(kCurves + curve * kKnots + knot, 1 - rest);
  features.Add(kCurves + curve * kKnots + knot + 1, rest);
}

int GapClass(float gap) {
  static constexpr std::array<uint8_t, 32> kClasses = {0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 7,
                                                       7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 9,
                                                       9, 9, 9, 9, 9, 9, 9, 9, 9, 10};
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): lround is a library call, and this loop is hot.
  return kClasses[std::min(static_cast<int>(gap + 0.5F), 31)];
}

enum { kGone, kUnseen, kInHand };

}  // namespace

// The tops in the order in which the network knows them: by side, and the lower one first.
struct TurnScene::Piles {
  std::array<int, 4> side;
  std::array<int, 4> top;
  std::array<float, 4> room;
  int cards;

  int TakersOf(int on_side, int height) const {
    int takers = 0;
    for (int p = 0; p < 4; ++p) {
      takers += (side[p] == on_side ? height : cards + 1 - height) > top[p] ? 1 : 0;
    }
    return takers;
  }
};

bool TurnScene::Suits(const TheGameRules& rules) {
  const auto count = [&](PileKind kind) {
    return std::ranges::count(rules.piles, Pile{kind, rules.piles[0].jump});
  };
  return rules.cards.size() <= kMostCards && rules.hand <= kMostHeld && rules.piles.size() == 4 &&
         count(PileKind::kAscending) == 2 && count(PileKind::kDescending) == 2;
}

TurnScene::TurnScene(const TheGameView& view)
    : view_(view),
      cards_(view.rules->cards.size()),
      held_(static_cast<int>(view.hand.size())),
      jump_(view.rules->piles[0].jump),
      hidden_(view.hidden()) {
  if (jump_ == 0 || jump_ > cards_) jump_ = cards_ + 1;  // No card is that far from another.
  const auto height_of = [&](int side, int card) {
    return side == 0 ? card - view.rules->cards.lowest + 1 : view.rules->cards.highest + 1 - card;
  };
  std::array<int, 2> next = {0, 2};
  for (int p = 0; p < 4; ++p) {
    const int side = view.rules->piles[p].kind == PileKind::kAscending ? 0 : 1;
    start_.tops[next[side]] = view.tops[p] == kEmptyPile ? 0 : height_of(side, view.tops[p]);
    piles_[next[side]++] = p;
  }
  start_.held = (1U << held_) - 1;
  if (view.unseen_count > 0) {
    share_ = static_cast<float>(hidden_) / static_cast<float>(view.unseen_count);
  }
  for (const int side : {0, 1}) {
    for (int i = 0; i < held_; ++i) {
      heights_[side][i] = height_of(side, view.hand[i]);
      held_at_[side][heights_[side][i]] = 1U << i;
    }
    for (int height = cards_, above = 0; height > 0; --height) {
      above += UnseenAt(side, height) ? 1 : 0;
      room_[side][height - 1] = share_ * static_cast<float>(above);
    }
  }
  int pairs = 0;
  for (int i = 0; i + jump_ < cards_; ++i) pairs += view.unseen[i] & view.unseen[i + jump_];
  pairs_ = share_ * share_ * static_cast<float>(pairs);
}

bool TurnScene::UnseenAt(int side, int height) const {
  return height >= 1 && height <= cards_ &&
         view_.unseen[side == 0 ? height - 1 : cards_ - height] != 0;
}

int TurnScene::Whereabouts(const TurnState& state, int side, int height) const {
  if ((HeldAt(side, height) & state.held) != 0) return kInHand;
  return UnseenAt(side, height) ? kUnseen : kGone;
}

void TurnScene::Describe(const TurnState& state, Features& features) const {
  const auto room_of = [&](int side) {
    return room_[side][state.tops[2 * side]] + room_[side][state.tops[2 * side + 1]];
  };
  const int roomier = room_of(0) >= room_of(1) ? 0 : 1;
  Piles piles = {.cards = cards_};
  for (int p = 0; p < 4; ++p) {
    const int side = piles.side[p] = (p / 2) ^ roomier;
    const auto [low, high] = std::minmax(state.tops[2 * side], state.tops[2 * side + 1]);
    piles.top[p] = p % 2 == 0 ? low : high;
    piles.room[p] = room_[side][piles.top[p]];
  }
  const TheGameRules& rules = *view_.rules;
  const int held = std::popcount(state.held);
  const int deck_after = std::max(0, view_.deck - (rules.hand - held));
  features.size = 0;
  features.cards_left = hidden_ + held;
  features.Add(kRules + (std::min(rules.players, 5) - 1) * 2 + (rules.play > 2 ? 1 : 0));
  features.Add(kHeld + std::min(held, 8) * 2 + (deck_after > 0 ? 1 : 0));
  if (share_ < 1) features.Add(kMemory + static_cast<int>(share_ * 8));
  AddCurve(features, kHidden, static_cast<float>(hidden_));
  AddCurve(features, kDeck, static_cast<float>(deck_after));
  AddCurve(features, kPairs, pairs_);
  DescribeRoom(piles, features);
  DescribeJumps(state, piles, features);
  DescribeHand(state, piles, features);
  DescribeBlocked(state, piles, features);
}

// With the hidden cards in a row, the first side's piles take its end, and the other's its start.
void TurnScene::DescribeRoom(const Piles& piles, Features& features) const {
  const auto& room = piles.room;
  const auto all = static_cast<float>(hidden_);
  for (int p = 0; p < 4; ++p) AddCurve(features, kRoom + p, room[p]);
  const float not_twice_one_way = std::max(0.0F, all - room[1] - room[3]);
  const float once_each_way =
      std::max(0.0F, std::min(room[2], all - room[1]) - std::max(all - room[0], room[3]));
  AddCurve(features, kUntaken, all - room[0] - room[2]);
  AddCurve(features, kTakenOnce, not_twice_one_way - once_each_way);
  AddCurve(features, kTakenBothWays, room[0] + room[2] - all);
  AddCurve(features, kTakenByAll, room[1] + room[3] - all);
}

void TurnScene::DescribeJumps(const TurnState& state, const Piles& piles,
                              Features& features) const {
  for (int p = 0; p < 4; ++p) {
    const int side = piles.side[p];
    const int back = piles.top[p] - jump_;
    const int where = Whereabouts(state, side, back);
    if (where == kGone) continue;
    const int regained = std::min(4, static_cast<int>(room_[side][back] - piles.room[p] + 1) / 2);
    const int takers = std::min(2, piles.TakersOf(side, back));
    features.Add(kJumps + (((p % 2) * 2 + where - 1) * 5 + regained) * 3 + takers);
  }
}

void TurnScene::DescribeHand(const TurnState& state, const Piles& piles, Features& features) const {
  std::array<int, 3> cheapest = {kGaps, kGaps, kGaps};
  std::array<int, kMostHeld> pile_of;
  std::array<uint32_t, 4> bound_for = {};
  for (uint32_t rest = state.held; rest != 0; rest &= rest - 1) {
    const int i = std::countr_zero(rest);
    int takers = 0;
    float gap = kMostCards + 1;
    pile_of[i] = -1;
    for (int p = 0; p < 4; ++p) {
      const int height = heights_[piles.side[p]][i];
      const float to_pile = piles.room[p] - room_[piles.side[p]][height];
      const bool takes = height > piles.top[p];
      takers += takes ? 1 : 0;
      pile_of[i] = takes && to_pile <= gap ? p : pile_of[i];
      gap = takes && to_pile <= gap ? to_pile : gap;
    }
    if (takers == 0) continue;
    bound_for[pile_of[i]] |= 1U << i;
    features.Add(kNearest + (GapClass(gap) * 4 + takers - 1) * 4 + pile_of[i]);
  }
  // The cards that are bound for one pile follow each other, and each steps from the one before.
  for (int p = 0; p < 4; ++p) {
    const int side = piles.side[p];
    float room = piles.room[p];
    for (uint32_t rest = bound_for[p]; rest != 0;) {
      const int i = side == 0 ? std::countr_zero(rest) : 31 - std::countl_zero(rest);
      rest ^= 1U << i;
      const int height = heights_[side][i];
      const int step = GapClass(room - room_[side][height]);
      int from_top = GapClass(piles.room[p] - room_[side][height]);
      room = room_[side][height];
      features.Add(kPartners + (step * 3 + Whereabouts(state, side, height - jump_)) * 3 +
                   Whereabouts(state, side, height + jump_));
      for (int& known : cheapest) {
        const int smaller = std::min(known, from_top);
        from_top = std::max(known, from_top);
        known = smaller;
      }
    }
  }
  for (int n = 0; n < 3; ++n) features.Add(kCheapest + n * (kGaps + 1) + cheapest[n]);
}

// A blocked card needs a jump. The first few are described by the side that is nearer to help.
void TurnScene::DescribeBlocked(const TurnState& state, const Piles& piles,
                                Features& features) const {
  constexpr int kMostDescribed = 4;
  const int side = piles.side[0];
  int blocked = 0;
  int blocked_held = 0;
  for (int height = cards_ + 1 - piles.top[2]; height < piles.top[0]; ++height) {
    const int where = Whereabouts(state, side, height);
    blocked_held += where == kInHand ? 1 : 0;
    if (where == kGone || ++blocked > kMostDescribed) continue;
    int distance = kMostCards;
    int helpers = 0;
    int direct = 0;
    for (int p = 0; p < 4; ++p) {
      const int own = p < 2 ? height : cards_ + 1 - height;
      distance = std::min(distance, piles.top[p] - own);
      if (own + jump_ == piles.top[p]) direct = 2;
      if (p % 2 == 1) continue;
      for (int from = piles.top[p]; from <= std::min(own + jump_, cards_); ++from) {
        const bool can_start =
            from == piles.top[p] || Whereabouts(state, piles.side[p], from) != kGone;
        if (!can_start || Whereabouts(state, piles.side[p], from - jump_) == kGone) continue;
        ++helpers;
        if (from == own + jump_) direct = std::max(direct, 1);
      }
    }
    const int far = distance <= 3 ? 0 : distance <= jump_ ? 1 : 2;
    features.Add(kBlocked + (((where - 1) * 4 + std::min(helpers, 3)) * 3 + direct) * 3 + far);
  }
  if (blocked_held > 0) features.Add(kFeatures - std::min(blocked_held, 3));
}

}  // namespace dealproof::odds
