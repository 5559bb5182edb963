// The newest layer in one direction, and the way back from each of its nodes. Of the layers before,
// only the branches are kept.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "solver/search/golf/branching.h"
#include "solver/search/golf/layer.h"
#include "solver/search/golf/merging.h"

namespace dealproof::golf {

// A method that returns false or nothing may have met a limit, which Workspace::limit tells.
template <int kWords>
class Frontier {
 public:
  using Cards = CardSet<kWords>;

  // A node of each of two frontiers, and the card between them.
  struct Meeting {
    size_t node;
    int card;
    size_t other_node;
  };

  // Starts with no card taken. With a beam, it follows only the most promising branches.
  Frontier(const PackedDeal<kWords>& deal, const Direction<kWords>& direction, Workspace& workspace,
           const Beam* beam = nullptr);

  const Direction<kWords>& direction() const { return direction_; }
  int depth() const { return static_cast<int>(history_.size()); }
  size_t size() const { return layer_.size; }
  std::span<const Cards> tableaus() const { return {layer_.left, layer_.size}; }
  // Whether no branch was ever dropped for want of width.
  bool complete() const { return complete_; }

  // From now on, drops the lines that have less slack than this.
  void RequireSlack(const Slack<kWords>& least) { room_.least_slack = least; }
  // From now on, drops the lines that need a card, draws or slack that every line of `other` has
  // spent. That is a frontier of the other direction, without a beam.
  void LeaveRoomFor(const Frontier& other);

  // Takes one more card. If none can be taken, it returns false and stays as it is.
  bool Advance();

  // For a frontier of the other direction, with one card between the two.
  std::optional<Meeting> Meet(const Frontier& other);

  // The cards taken to reach the node, last first, such that `next_card` can follow by the node's
  // fewest draws.
  std::vector<int> WayBack(size_t node, int next_card) const;

 private:
  // Those between two layers.
  struct Branches {
    Scratch<Branch> all;
    size_t count = 0;
  };

  struct Batch {
    typename Branching<kWords>::Found found;
    std::span<Branch> branches;  // With the numbers of their groups for children.
  };

  struct Group {
    std::span<Branch> branches;
    size_t first_child;
    size_t children;
  };

  bool MakeSmallLayer(Branches& branches);
  bool RoomFor(Branches& branches);
  bool FindBranches(const Beam* beam, size_t groups, const Cards& flipped, Branches& branches);
  bool SortIntoGroups(uint32_t* places, Branches& branches);
  bool MakeLargeLayer();
  std::optional<Meeting> MeetInGroup(const Frontier& other, size_t group, std::byte* scratch) const;

  const PackedDeal<kWords>& deal_;
  const Direction<kWords>& direction_;
  Workspace& workspace_;
  const Beam* beam_;
  bool complete_ = true;
  Room<kWords> room_;

  Layer<kWords> layer_;
  std::vector<size_t> group_starts_ = {0, 1};  // In the layer, and then its end.
  Thrift<kWords> thrift_;
  std::vector<Branches> history_;
  Scratch<std::byte> memory_;  // The layer's.
  Scratch<std::byte> spare_;   // For the next one.

  // For a large layer in the making:
  std::vector<Batch> batches_;
  std::vector<Group> groups_;
};

}  // namespace dealproof::golf
