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

template <int kWords>
struct FrontierNode {
  RankLanes<kWords> draws;  // Per rank: the fewest by which a card of it can come next.
  CardSet<kWords> left;
  int weight;  // In a beam: that of the cards taken.
};

struct Beam {
  size_t width;              // The most branches that it follows from one layer to the next.
  std::vector<int> weights;  // How much it likes to be rid of each card.
};

// A method that returns false or nothing may have met a limit, which Workspace::limit tells.
template <int kWords>
class Frontier {
 public:
  using Cards = CardSet<kWords>;
  using Node = FrontierNode<kWords>;

  // The card between two frontiers, and the tableau before it is taken.
  struct Meeting {
    Cards left;
    int card;
  };

  // Starts with no card taken. With a beam, it follows only the most promising branches.
  Frontier(const PackedDeal<kWords>& deal, const Direction<kWords>& direction, Workspace& workspace,
           const Beam* beam = nullptr);

  const Direction<kWords>& direction() const { return direction_; }
  int depth() const { return depth_; }
  std::span<const Node> nodes() const { return layers_[depth_]; }
  size_t size() const { return nodes().size(); }
  // Whether no branch was ever dropped for want of width.
  bool complete() const { return complete_; }

  // From now on, drops the lines that have less slack than this.
  void RequireSlack(const Slack<kWords>& least);
  // From now on, drops the lines that take a card or spend slack that every line of `other` has
  // taken or spent. That is a frontier of the other direction, without a beam.
  void LeaveRoomFor(const Frontier& other);

  // Takes one more card. If none can be taken, it returns false and stays as it is.
  bool Advance();

  // For a frontier of the other direction, with one card between the two.
  std::optional<Meeting> Meet(const Frontier& other);

  // The cards taken to reach the node that leaves `end`, last first, such that `next_card` can
  // follow by the node's fewest draws.
  std::vector<int> WayBack(const Cards& end, int next_card) const;

 private:
  std::span<Branch> FindBranches();
  std::span<Branch> MostPromising(std::span<Branch> branches);
  template <bool kBeam>
  bool Merge(std::span<const Branch> branches);
  Node* RoomForLayer(size_t nodes);
  void CloseLayer(size_t nodes);

  const PackedDeal<kWords>& deal_;
  const Direction<kWords>& direction_;
  Workspace& workspace_;
  const Beam* beam_;
  int depth_ = 0;
  bool complete_ = true;

  // A layer has a spare node before its first, so the frontier's nodes are numbered from 1.
  std::vector<Scratch<Node>> blocks_;
  std::span<Node> free_nodes_;
  std::array<std::span<Node>, Cards::kMostCards + 1> layers_;
  Scratch<Slack<kWords>> slack_;  // By node number: that of the tableau alone.
  Scratch<Slack<kWords>> next_slack_;

  std::vector<Slack<kWords>> least_slack_;  // By draws: the least that tableau and card must have.
  Cards may_take_ = ~Cards{};
  Slack<kWords> spent_slack_ = {};  // By every line to here.
  Cards left_by_some_ = ~Cards{};
};

}  // namespace dealproof::golf
