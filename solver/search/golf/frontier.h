// The tableaus that taking a given number of cards in one direction can leave, and the way back
// from each of them.
//
// All positions with one tableau share a node, which keeps for each rank the fewest draws by which
// a card of that rank can come next. Fewer draws can do all that more can, so lines merge by a
// lane-wise minimum, and no tableau is expanded twice.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/search/golf/packed_deal.h"
#include "solver/search/golf/workspace.h"

namespace dealproof::golf {

struct Beam {
  size_t width;         // The most branches that it follows from one layer to the next.
  CardWeights weights;  // How much it likes to be rid of each card.
};

// A method that returns false or nothing may have met a limit, which Workspace::limit tells.
class Frontier {
 public:
  // The card between two frontiers, and the tableau before it is taken.
  struct Meeting {
    CardSet left;
    int card;
  };

  // Starts with no card taken. With a beam, it follows only the most promising branches.
  Frontier(const PackedDeal& deal, const Direction& direction, Workspace& workspace,
           const Beam* beam = nullptr);

  const Direction& direction() const { return direction_; }
  int depth() const { return depth_; }
  std::span<const Node> nodes() const { return layers_[depth_]; }
  size_t size() const { return nodes().size(); }
  // Whether no branch was ever dropped for want of width.
  bool complete() const { return complete_; }

  // From now on, drops the lines that have less slack than this.
  void RequireSlack(WideLanes least);
  // From now on, drops the lines that take a card or spend slack that every line of `other` has
  // taken or spent. That is a frontier of the other direction, without a beam.
  void LeaveRoomFor(const Frontier& other);

  // Takes one more card. If none can be taken, it returns false and stays as it is.
  bool Advance();

  // For a frontier of the other direction, with one card between the two.
  std::optional<Meeting> Meet(const Frontier& other);

  // The cards taken to reach a node of this frontier, last first, such that `next_card` can follow
  // by the node's fewest draws.
  std::vector<int> WayBack(CardSet left, int next_card) const;

 private:
  std::span<Branch> FindBranches();
  std::span<Branch> MostPromising(std::span<Branch> branches);
  template <bool kBeam>
  bool Merge(std::span<const Branch> branches);
  Node* RoomForLayer(size_t nodes);
  void CloseLayer(size_t nodes);

  const PackedDeal& deal_;
  const Direction& direction_;
  Workspace& workspace_;
  const Beam* beam_;
  int depth_ = 0;
  bool complete_ = true;

  // A layer has a spare node before its first, so the frontier's nodes are numbered from 1.
  std::vector<Scratch<Node>> blocks_;
  std::span<Node> free_nodes_;
  std::array<std::span<Node>, kMostPackedCards + 1> layers_;
  Scratch<WideLanes> slack_;  // By node number: that of the tableau alone.

  std::vector<WideLanes> least_slack_;  // By draws: the least that tableau and card must have.
  CardSet may_take_ = ~CardSet{0};
  WideLanes spent_slack_ = {};  // By every line to here.
  CardSet left_by_some_ = ~CardSet{0};
};

}  // namespace dealproof::golf
