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

// An open-addressed index of up to so many tableaus, by their places in an array.
template <int kWords>
class TableauIndex {
 public:
  using Cards = CardSet<kWords>;

  static size_t Bytes(size_t most) { return Cutter::Rounded(Slots(most)) * sizeof(int32_t); }

  // The array has a spare place at kNoNode.
  TableauIndex(Cards* tableaus, size_t most, Cutter scratch)
      : tableaus_(tableaus),
        slots_(scratch.Cut<int32_t>(Slots(most))),
        last_slot_(Slots(most) - 1),
        shift_(std::countl_zero(uint64_t{last_slot_})) {
    std::fill_n(slots_, last_slot_ + 1, kNoNode);
  }

  size_t Home(const Cards& tableau) const { return tableau.Hash() >> shift_; }

  // The slot with the tableau's place, or a free one with kNoNode. With the tableau in the spare
  // place, a free slot ends the probing just as a match does.
  int32_t& Slot(Cards tableau, size_t home) const {
    tableaus_[kNoNode] = tableau;
    while (tableaus_[slots_[home]] != tableau) [[unlikely]] {
      home = (home + 1) & last_slot_;
    }
    return slots_[home];
  }

  // The tableau's place so far. With kNoNode it gets `fresh`, and the caller must put it there.
  ptrdiff_t Enter(Cards tableau, size_t home, size_t fresh) const {
    int32_t& slot = Slot(tableau, home);
    const ptrdiff_t place = slot;
    slot = static_cast<int32_t>(std::min<size_t>(place, fresh));
    return place;
  }

 private:
  static size_t Slots(size_t most) {
    return std::bit_ceil(std::min(4 * most + 2, 2 * most + 8192));
  }

  Cards* tableaus_;
  int32_t* slots_;
  size_t last_slot_;
  int shift_;
};

// Children are numbered as they first come.
template <int kWords>
struct Merging {
  const Direction<kWords>& direction;
  const Layer<kWords>& parents;
  const Beam* beam;  // May be null.

  CardSet<kWords> Leaves(Branch branch) const {
    return parents.left[branch.parent()] ^ direction.cards[branch.card()].only;
  }

  static size_t ScratchBytes(size_t branches) {
    return Cutter::Rounded(branches + 1) * 2 * sizeof(CardSet<kWords>) +
           TableauIndex<kWords>::Bytes(branches);
  }

  // For a small layer, with room for as many children as it has branches. Copies those to `out`
  // with their children, and returns how many children there are.
  size_t MergeAll(std::span<const Branch> branches, const Layer<kWords>& children,
                  std::byte* scratch, Branch* out) const;

  // A large layer goes by groups of branches, each with all or none of those that leave a tableau.
  // This gives a group its children from 0 on, and returns how many there are.
  size_t NumberChildren(std::span<Branch> group, std::byte* scratch) const;
  // This then moves their numbers up by `first`, and makes them.
  void MakeChildren(std::span<Branch> group, size_t first, const Layer<kWords>& children) const;
};

}  // namespace dealproof::golf
