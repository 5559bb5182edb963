// The state of a packed beam, and the rules of layer.h and stranded.h for it. No proof rests on
// them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>

#include "solver/search/lanes.h"
#include "solver/search/the_game/state_graph.h"

namespace dealproof::the_game {

struct PackedState {
  static constexpr int kHand = 8;
  static constexpr int kSlots = 4;  // Two ascending piles, and then two descending.
  static constexpr int kMostCards = 254;
  static constexpr int kNoCard = 0;

  uint64_t hand;  // From the lowest byte: the last card drawn first, or kNoCard for none.
  uint32_t tops;  // Likewise the heights.
  OpenTurns::Counts counts;

  int Card(size_t place) const { return static_cast<uint8_t>(hand >> 8 * place); }
  int Top(size_t slot) const { return static_cast<uint8_t>(tops >> 8 * slot); }

  uint64_t HandAfter(size_t place, int drawn) const {
    const uint64_t older = ~uint64_t{0xFF} << 8 * place;
    return (hand & older) | (hand << 8 & ~older) | drawn;
  }
  uint32_t TopsAfter(size_t slot, uint32_t height) const {
    const uint32_t twin = Top(slot ^ 1);
    const size_t shift = 8 * (slot & 2);
    return (tops & 0xFFFF0000 >> shift) | (std::min(height, twin) | std::max(height, twin) << 8)
                                              << shift;
  }

  // `limits` is UnplayedCards::Limits of the other. The hands match if each byte is the same or 0,
  // since all hands of a layer are of one size.
  bool Dominates(const PackedState& other, const PackedState& limits) const {
    const auto own = std::bit_cast<Vector>(*this);
    const Vector too_high =
        Excess(own, std::bit_cast<Vector>(limits)) & ~Vector(own == std::bit_cast<Vector>(other));
    return (NonZero(too_high) | (other.counts & ~counts)) == 0;
  }
};

// The undrawn cards, and the hand of one state at a time. Any number within a jump of the deck may
// be asked about.
class UnplayedCards {
 public:
  explicit UnplayedCards(const StateGraph& graph)
      : mirror_(graph.cards() + 1), jump_(graph.twins()[0].jump) {
    for (const int card : graph.Undrawn(graph.start())) Mark(card, kUnplayed | kUndrawn);
  }

  void Draw(int card) { Mark(card, 0); }
  void Hold(const PackedState& state) {
    MarkHand(state, kUnplayed);
    Mark(PackedState::kNoCard, 0);
  }
  void Release(const PackedState& state) { MarkHand(state, 0); }

  bool Has(int card) const { return (marks_[kMargin + card] & kUnplayed) != 0; }
  bool IsUndrawn(int card) const { return (marks_[kMargin + card] & kUndrawn) != 0; }
  // Turns a card into its height on the slot's pile, and back.
  int Height(size_t slot, int card) const { return slot < 2 ? card : mirror_ - card; }

  // For each top, a height up to which any top takes all that it does.
  PackedState Limits(const PackedState& state) const {
    PackedState limits = {.counts = UINT32_MAX};
#pragma GCC unroll 4
    for (int slot = 0; slot < PackedState::kSlots; ++slot) {
      const int top = state.Top(slot);
      const uint32_t limit = top - HasAt(slot, top - jump_) * (jump_ + 1);
      limits.tops |= limit << 8 * slot;
    }
    return limits;
  }

  // Only a state whose piles have all passed each other can strand a card.
  bool MayStrand(const PackedState& state) const { return state.Top(0) + state.Top(2) > mirror_; }
  bool Strands(const PackedState& state) const {
    return HasAny(mirror_ - state.Top(2), state.Top(0)) &&
           HasAny(mirror_ - Reach(state, 2) + 1, Reach(state, 0));
  }

 private:
  static constexpr int kMargin = PackedState::kMostCards + 1;
  static constexpr uint8_t kUnplayed = 1;
  static constexpr uint8_t kUndrawn = 2;

  void Mark(int card, uint8_t mark) { marks_[kMargin + card] = mark; }
  void MarkHand(PackedState state, uint8_t mark) {
#pragma GCC unroll 8
    for (int place = 0; place < PackedState::kHand; ++place) Mark(state.Card(place), mark);
  }

  bool HasAt(int slot, int height) const { return Has(Height(slot, height)); }
  bool HasAny(int first, int end) const {
    return first < end &&
           std::any_of(&marks_[kMargin + first], &marks_[kMargin + end], std::identity());
  }

  // The lowest height that the pile in this slot or its twin can still take.
  int Reach(const PackedState& state, int slot) const {
    int reach = state.Top(slot) + 1;
    for (const int top : {state.Top(slot), state.Top(slot + 1)}) {
      if (HasAt(slot, top - jump_)) reach = std::min(reach, top - jump_);
    }
    for (int height = reach - 1; height >= reach - jump_; --height) {
      if (HasAt(slot, height) && HasAt(slot, height + jump_)) reach = height;
    }
    return reach;
  }

  int mirror_;
  int jump_;
  std::array<uint8_t, 3 * kMargin> marks_ = {};
};

}  // namespace dealproof::the_game
