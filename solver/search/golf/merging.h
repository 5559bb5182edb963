// Makes one node of all the branches that leave the same tableau.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "solver/search/golf/beam.h"
#include "solver/search/golf/layer.h"

namespace dealproof::golf {

// Numbers up to so many tableaus from 0, in the order in which they first come.
template <int kWords>
class TableauIndex {
 public:
  using Cards = CardSet<kWords>;

  static size_t Bytes(size_t most) {
    return Cutter::Rounded(Slots(most)) * sizeof(uint32_t) +
           Cutter::Rounded(most + 1) * sizeof(Cards);
  }

  TableauIndex(size_t most, Cutter scratch)
      : last_slot_(Slots(most) - 1),
        shift_(std::countl_zero(uint64_t{last_slot_})),
        slots_(scratch.Cut<uint32_t>(Slots(most))),
        entries_(scratch.Cut<Cards>(most + 1)) {
    std::fill_n(slots_, last_slot_ + 1, 0);
  }

  size_t size() const { return fresh_ - 1; }

  // To spare an `if`, the tableau is written to the first unused entry even if it is not new.
  size_t Number(Cards tableau) {
    uint32_t& slot = SlotOf(tableau);
    const size_t all_if_new = -static_cast<size_t>(slot == 0);
    const size_t entry = slot | (fresh_ & all_if_new);
    slot = entry;
    entries_[fresh_] = tableau;
    fresh_ -= all_if_new;
    return entry - 1;
  }

  // No less than size() if it has not come.
  size_t Find(Cards tableau) { return size_t{SlotOf(tableau)} - 1; }

 private:
  static size_t Slots(size_t most) {
    return std::bit_ceil(std::min(4 * most + 2, 2 * most + 8192));
  }

  // A free slot names entry 0. With the tableau there, it ends the probing just as a match does.
  uint32_t& SlotOf(Cards tableau) {
    entries_[0] = tableau;
    size_t slot = tableau.Hash() >> shift_;
    while (entries_[slots_[slot]] != tableau) [[unlikely]] {
      slot = (slot + 1) & last_slot_;
    }
    return slots_[slot];
  }

  size_t last_slot_;
  int shift_;
  uint32_t* slots_;
  Cards* entries_;
  size_t fresh_ = 1;
};

// Works on a group of branches, which has either all or none of those that leave a tableau.
template <int kWords>
struct Merging {
  const Direction<kWords>& direction;
  const Layer<kWords>& parents;
  const Beam* beam;  // May be null.

  CardSet<kWords> Leaves(Branch branch) const {
    return parents.left[branch.parent()] ^ direction.cards[branch.card()].only;
  }

  static size_t ScratchBytes(size_t branches) {
    return Cutter::Rounded(branches) * sizeof(CardSet<kWords>) +
           TableauIndex<kWords>::Bytes(branches);
  }

  // Gives the branches children from 0 on, and returns how many there are.
  size_t NumberChildren(std::span<Branch> group, std::byte* scratch) const;

  // Then moves those numbers up by `first`, and makes the nodes.
  void MakeChildren(std::span<Branch> group, size_t first, size_t count,
                    const Layer<kWords>& children) const;
};

}  // namespace dealproof::golf
