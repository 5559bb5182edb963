#include "solver/search/the_game/family.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <ranges>

#include "solver/search/lanes.h"

namespace dealproof::the_game {
namespace {

using Quads = uint32_t __attribute__((vector_size(kVectorBytes)));

constexpr ptrdiff_t kQuads = sizeof(Quads) / sizeof(uint32_t);
constexpr ptrdiff_t kComparedAtOnce = 2 * kQuads;

int HeightIn(uint32_t tops, int slot) { return static_cast<int>(tops >> 8 * slot & 0xFF); }

// The heights of some twins, in order again after one of them has changed.
template <int kTwins>
uint32_t Replaced(uint32_t tops, int changed, uint32_t height) {
  uint32_t after = 0;
#pragma GCC unroll 4
  for (int twin = 0, at = 0; twin < kTwins; ++twin) {
    if (twin == changed) continue;
    const uint32_t other = HeightIn(tops, twin);
    after |= std::min(other, height) << 8 * at++;
    height = std::max(other, height);
  }
  return after | height << 8 * (kTwins - 1);
}

// For four kept states: all ones if the state dominates the one with these tops, limits and counts.
// In its plain form, for one state:
//
//   OpenTurns::Include(its counts, counts), and for each slot
//   its height <= the limit, or its height == the height
Quads Dominate(const uint32_t* kept_tops, const uint32_t* kept_counts, Quads tops, Quads limits,
               Quads counts) {
  Vector theirs;
  Quads their_counts;
  std::memcpy(&theirs, kept_tops, sizeof(theirs));
  std::memcpy(&their_counts, kept_counts, sizeof(their_counts));
  const Vector too_high = Excess(theirs, Vector(limits)) & ~Vector(theirs == Vector(tops));
  return Quads((Quads(too_high) | (counts & ~their_counts)) == 0);
}

}  // namespace

int FamilyMaker::Heights::FirstFrom(int height) const {
  for (; height < kNone; height = (height | 63) + 1) {
    if (const uint64_t rest = words_[height / 64] >> height % 64) {
      return height + std::countr_zero(rest);
    }
  }
  return kNone;
}

FamilyMaker::Heights FamilyMaker::Heights::WithOneAbove(int distance) const {
  const auto word = [&](size_t index) { return index < words_.size() ? words_[index] : 0; };
  const int bits = distance % 64;
  Heights both;
  for (size_t i = 0; i < words_.size(); ++i) {
    const size_t far = i + distance / 64;
    both.words_[i] = words_[i] & (word(far) >> bits | word(far + 1) << 1 << (63 - bits));
  }
  return both;
}

bool FamilyMaker::Suits(const TheGameInstance& instance) {
  const std::vector<Pile>& piles = instance.rules().piles;
  return piles.size() <= kMostPiles && instance.card_count() <= kMostCards &&
         std::ranges::count(piles, PileKind::kGraph, &Pile::kind) == 0;
}

Member FamilyMaker::MemberOf(const StateGraph& graph, State state) {
  Member member = {0, graph.TurnCounts(state)};
  for (int slot = 0; const uint32_t height : graph.Heights(state)) {
    member.tops |= height << 8 * slot++;
  }
  return member;
}

FamilyMaker::FamilyMaker(const StateGraph& graph) : graph_(graph), undrawn_(1) {
  const std::span<const int> deck = graph.Undrawn(graph.start());
  for (const int card : deck | std::views::reverse) {
    undrawn_.push_back(undrawn_.back());
    undrawn_.back()[0].Add(card);
    undrawn_.back()[1].Add(graph.cards() + 1 - card);
  }
  group_of_.fill(kMostPiles);
  groups_.back().facts[0] = {.known = 1, .limit = 0, .first = 0, .last = kMostCards};
  for (int group = 0; const Twins& twins : graph.twins()) {
    std::fill(group_of_.begin() + twins.begin, group_of_.begin() + twins.end, group);
    groups_[group++].twins = &twins;
  }
}

void FamilyMaker::TurnTo(State family) {
  unplayed_ = undrawn_[graph_.Undrawn(family).size()];
  for (int player = 0; player < graph_.rules().players; ++player) {
    for (const int card : graph_.HandOf(family, player)) {
      unplayed_[0].Add(card);
      unplayed_[1].Add(graph_.cards() + 1 - card);
    }
  }
  for (Group& group : std::span(groups_).first(graph_.twins().size())) {
    const int jump = group.twins->jump;
    const Heights& unplayed = unplayed_[group.twins->kind == PileKind::kDescending ? 1 : 0];
    group.landings = jump > 0 ? unplayed.WithOneAbove(jump) : Heights();
    std::fill_n(group.facts.begin(), graph_.cards() + 1, TopFacts());
  }
}

// The pile can come to show any unplayed card from `reach` up. So it can jump from any of those,
// and the lowest landing that is at most one jump below `reach` is the new reach.
FamilyMaker::TopFacts FamilyMaker::WorkOut(const Group& group, int height) const {
  const bool descends = group.twins->kind == PileKind::kDescending;
  const Heights& unplayed = unplayed_[descends ? 1 : 0];
  const int jump = group.twins->jump;
  const bool can_jump = jump > 0 && height > jump && unplayed.Has(height - jump);
  const int lowest_taken = can_jump ? height - jump : unplayed.FirstFrom(height + 1);
  int reach = can_jump ? height - jump : height + 1;
  for (int landing = 0; (landing = group.landings.FirstFrom(std::max(0, reach - jump))) < reach;) {
    reach = landing;
  }
  const int cards = graph_.cards();
  return {.known = 1,
          .limit = static_cast<uint8_t>(std::min(lowest_taken - 1, cards)),
          .first = static_cast<uint8_t>(unplayed_[0].FirstFrom(descends ? cards + 2 - reach : 0)),
          .last = static_cast<uint8_t>(descends ? cards : reach - 1)};
}

inline FamilyMaker::TopFacts FamilyMaker::FactsOf(int slot, uint32_t tops) {
  Group& group = groups_[group_of_[slot]];
  TopFacts& facts = group.facts[HeightIn(tops, slot)];
  if (facts.known == 0) [[unlikely]] {
    facts = WorkOut(group, HeightIn(tops, slot));
  }
  return facts;
}

// Whether a pile takes the card is close to a coin toss, so every candidate is written, and `out`
// moves on only past one that counts. One that the same card on the next twin dominates does not.
template <int kTwins>
FamilyMaker::Candidate* FamilyMaker::Play(const Arrival& arrival, std::span<const Member> parents,
                                          const Twins& twins, Candidate* out) {
  const std::optional<OpenTurns> turns = graph_.open_turns();
  const int first = twins.begin;
  const int height = graph_.Height(twins, arrival.card);
  const int jumps_from = height + twins.jump;
  const int drawn_since = arrival.drawn_since;
  const uint32_t others = ~(UINT32_MAX >> 8 * (kMostPiles - kTwins) << 8 * first);
  const auto card = static_cast<uint8_t>(arrival.card);
  const auto step = static_cast<uint8_t>(first + (arrival.ends_turn ? kMostPiles : 0));
  for (uint32_t parent = arrival.first, end = arrival.end; parent < end; ++parent) {
    const auto [tops, counts] = parents[parent];
    const uint32_t own = tops >> 8 * first;
    const bool in_hand = !turns || OpenTurns::Allow(counts, drawn_since);
    const OpenTurns::Counts counts_after = turns ? turns->After(counts, drawn_since) : 0;
#pragma GCC unroll 4
    for (int twin = 0; twin < kTwins; ++twin) {
      const int top = HeightIn(own, twin);
      bool wanted = in_hand & ((height > top) | (top == jumps_from));
      if (twin + 1 < kTwins) {
        const int next = HeightIn(own, twin + 1);
        wanted &= (top != next) & ((height < next) | (top > FactsOf(first + twin + 1, tops).limit));
      }
      out->member = {(tops & others) | Replaced<kTwins>(own, twin, height) << 8 * first,
                     counts_after};
      out->parent = parent;
      out->card = card;
      out->step = step + twin;
      out += wanted ? 1 : 0;
    }
  }
  return out;
}

// Also gives each candidate its place in the order: lower tops first, since those dominate.
size_t FamilyMaker::DropStranding(size_t count) {
  size_t kept = 0;
  for (Candidate candidate : std::span(candidates_).first(count)) {
    int first = 0;
    int last = kMostCards;
    int order = (candidate.member.counts & 1) == 0 ? 1 : 0;
#pragma GCC unroll 4
    for (int slot = 0; slot < kMostPiles; ++slot) {
      const TopFacts facts = FactsOf(slot, candidate.member.tops);
      first = std::max<int>(first, facts.first);
      last = std::min<int>(last, facts.last);
      order += facts.limit + HeightIn(candidate.member.tops, slot);
    }
    candidates_[kept] = candidate;
    candidates_[kept].order = order;
    kept += first > last ? 1 : 0;
  }
  return kept;
}

void FamilyMaker::Sort(size_t count) {
  constexpr size_t kFewestToCount = 20;
  const std::span candidates = std::span(candidates_).first(count);
  if (count < kFewestToCount) {
    for (size_t i = 0; i < count; ++i) {
      size_t at = i;
      for (; at > 0 && sorted_[at - 1].order > candidates[i].order; --at) {
        sorted_[at] = sorted_[at - 1];
      }
      sorted_[at] = candidates[i];
    }
    return;
  }
  int lowest = UINT16_MAX;
  int highest = 0;
  for (const Candidate& candidate : candidates) {
    lowest = std::min<int>(lowest, candidate.order);
    highest = std::max<int>(highest, candidate.order);
  }
  std::array<uint32_t, 2 * kMostPiles * kMostCards + 2> places;
  const std::span used = std::span(places).subspan(lowest, highest - lowest + 1);
  std::ranges::fill(used, 0);
  for (const Candidate& candidate : candidates) ++places[candidate.order];
  std::exclusive_scan(used.begin(), used.end(), used.begin(), uint32_t{0});
  for (const Candidate& candidate : candidates) sorted_[places[candidate.order]++] = candidate;
}

inline uint32_t FamilyMaker::LimitsOf(uint32_t tops) const {
  uint32_t limits = 0;
#pragma GCC unroll 4
  for (int slot = 0; slot < kMostPiles; ++slot) {
    limits |= uint32_t{groups_[group_of_[slot]].facts[HeightIn(tops, slot)].limit} << 8 * slot;
  }
  return limits;
}

void FamilyMaker::Make(State family, std::span<const Arrival> arrivals,
                       std::span<const Member> parents, std::vector<Member>& members,
                       std::vector<Link>& links) {
  static_assert(2 * (sizeof(Candidate) + sizeof(uint32_t)) <= kBytesPerCandidate);
  size_t most = 1;
  for (const Arrival& arrival : arrivals)
    most += size_t{arrival.end - arrival.first} * graph_.piles();
  if (candidates_.size() < most) {
    candidates_ = sorted_ = std::vector<Candidate>(most);
    // The list of those kept begins with some that dominate nothing, so that it is read in whole
    // vectors from its end.
    kept_tops_ = kept_counts_ = std::vector<uint32_t>(kComparedAtOnce + most, UINT32_MAX);
  }
  TurnTo(family);
  Candidate* end = candidates_.data();
  constexpr std::array kPlay = {&FamilyMaker::Play<1>, &FamilyMaker::Play<2>, &FamilyMaker::Play<3>,
                                &FamilyMaker::Play<kMostPiles>};
  for (const Arrival& arrival : arrivals) {
    for (const Twins& twins : graph_.twins()) {
      end = (this->*kPlay[twins.size() - 1])(arrival, parents, twins, end);
    }
  }
  const size_t count = DropStranding(end - candidates_.data());
  Sort(count);

  uint32_t* const kept_tops = kept_tops_.data() + kComparedAtOnce;
  uint32_t* const kept_counts = kept_counts_.data() + kComparedAtOnce;
  ptrdiff_t kept = 0;
  for (const Candidate& candidate : std::span(sorted_).first(count)) {
    const Quads tops = Quads{} + candidate.member.tops;
    const Quads limits = Quads{} + LimitsOf(candidate.member.tops);
    const Quads counts = Quads{} + candidate.member.counts;
    const auto dominate = [&](ptrdiff_t at) {
      return Dominate(kept_tops + at, kept_counts + at, tops, limits, counts);
    };
    ptrdiff_t left = kept;
    while (left > 0 &&
           NonZero(Vector(dominate(left - kQuads) | dominate(left - 2 * kQuads))) == 0) {
      left -= kComparedAtOnce;
    }
    if (left > 0) continue;
    kept_tops[kept] = candidate.member.tops;
    kept_counts[kept++] = candidate.member.counts;
    members.push_back(candidate.member);
    links.push_back(
        {static_cast<int>(candidate.parent),
         {candidate.card, uint32_t{candidate.step} % kMostPiles, candidate.step >= kMostPiles}});
  }
}

}  // namespace dealproof::the_game
