// The tableaus that taking a given number of cards can leave, and the branches between two layers.
//
// All positions with one tableau share a node, which keeps for each rank the fewest draws by which
// a card of that rank can come next. Fewer draws can do all that more can, so lines merge by a
// lane-wise minimum, and no tableau is expanded twice.
#pragma once

#include <cstddef>
#include <cstdint>

#include "solver/search/golf/packed_deal.h"
#include "solver/search/golf/workspace.h"

namespace dealproof::golf {

// A card taken from a node.
class Branch {
 public:
  static constexpr size_t kMostNodes = size_t{1} << 24;

  void SetFrom(uint32_t parent, uint32_t card) { from_ = parent << 8 | card; }
  size_t parent() const { return from_ >> 8; }
  size_t card() const { return from_ & 255; }

  // By which the card is taken.
  void set_draws(uint32_t draws) { to_ = draws; }
  size_t draws() const { return to_ & 255; }

  void set_child(uint32_t child) { to_ = child << 8 | draws(); }
  size_t child() const { return to_ >> 8; }

 private:
  uint32_t from_;
  uint32_t to_;
};

inline constexpr ptrdiff_t kNoNode = -1;

// Arrays by node, in memory that is not its own. The draws and the tableaus have a spare one at
// kNoNode.
template <int kWords>
struct Layer {
  // The slack follows from the tableau. With two words it would be most of a node, and working it
  // out again is faster than fetching it from a large layer.
  static constexpr bool kKeepsSlack = kWords == 1;

  static size_t Bytes(size_t size) {
    return Cutter::Rounded(size + 1) * (sizeof(RankLanes<kWords>) + sizeof(CardSet<kWords>) +
                                        sizeof(int) + (kKeepsSlack ? sizeof(Slack<kWords>) : 0));
  }

  static Layer In(std::byte* memory, size_t size) {
    Cutter cutter(memory);
    const Layer layer = {size, cutter.Cut<RankLanes<kWords>>(size + 1) + 1,
                         cutter.Cut<CardSet<kWords>>(size + 1) + 1, cutter.Cut<int>(size + 1),
                         kKeepsSlack ? cutter.Cut<Slack<kWords>>(size) : nullptr};
    layer.draws[kNoNode] = RankLanes<kWords>::All(UINT8_MAX);
    return layer;
  }

  size_t size = 0;
  RankLanes<kWords>* draws = nullptr;  // Per rank: the fewest by which a card of it can come next.
  CardSet<kWords>* left = nullptr;
  int* weight = nullptr;           // In a beam: that of the cards taken.
  Slack<kWords>* slack = nullptr;  // That of the tableau alone.
};

}  // namespace dealproof::golf
