// The tableaus that taking a given number of cards in one direction can leave, and the way back
// from each of them.
//
// All positions with one tableau share a node, which keeps for each rank the fewest draws by which
// a card of that rank can come next. Fewer draws can do all that more can, so lines merge by a
// lane-wise minimum, and no tableau is expanded twice.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/search/golf/goal.h"
#include "solver/search/golf/packed_deal.h"
#include "solver/search/golf/scratch.h"

namespace dealproof::golf {

struct Node {
  WideLanes slack;  // Of the tableau alone.
  Lanes draws;
  CardSet left;
  int weight;  // Of the cards taken.
  int score;   // In a beam: how promising the best line to here looks.
};

// A card taken from a node.
struct Branch {
  uint32_t node;
  uint16_t card;
  uint16_t draws;
};

struct Beam {
  size_t width;
  CardWeights weights;  // How much it likes to be rid of each card.
};

// What the frontiers of one search share.
struct Workspace {
  explicit Workspace(Meter& work) : meter(work), allowance(work.budget().memory) {}

  Limit limit() const { return out_of_memory ? Limit::kMemory : meter.limit(); }

  template <typename T>
  bool Reserve(Scratch<T>& scratch, size_t count) {
    out_of_memory = out_of_memory || !scratch.Reserve(count);
    return !out_of_memory;
  }

  Meter& meter;
  size_t allowance;
  bool out_of_memory = false;
  Scratch<Node> spare_nodes{allowance};
  Scratch<Branch> branches{allowance};
  Scratch<uint32_t> slots{allowance};  // A hash table of indices of nodes, from 1.
};

// Methods that return false or nothing may have met a limit, which Workspace::limit tells.
class Frontier {
 public:
  // A place where two frontiers meet: the card between them, and the tableau before it is taken.
  struct Meeting {
    CardSet left;
    int card;
  };

  // Starts with no card taken. With a beam, it keeps only the most promising nodes.
  Frontier(const PackedDeal& deal, const Direction& direction, Workspace& workspace,
           const Beam* beam = nullptr);

  const Direction& direction() const { return direction_; }
  int depth() const { return depth_; }
  size_t size() const { return size_; }
  // Whether no node was ever dropped for want of width.
  bool complete() const { return complete_; }
  std::span<const Node> nodes() const { return {nodes_.data() + 1, size_}; }

  // From now on, drops the lines that take a card that every line of `other`, a complete frontier
  // of the other direction, has taken, or that spend slack which all of those have spent.
  void LeaveRoomFor(const Frontier& other);
  // From now on, drops the lines that have less slack than this.
  void RequireSlack(WideLanes least);

  // Takes one more card. If none can be taken it returns false and stays as it is.
  bool Advance();

  // For a frontier of the other direction, with one card between the two.
  std::optional<Meeting> Meet(const Frontier& other);

  // The cards taken to reach a node of this frontier, last first, such that `next_card` can follow
  // by the node's fewest draws.
  std::vector<int> WayBack(CardSet left, int next_card) const;
  // The same for any node and no next card.
  std::vector<int> AnyWayBack() const { return WayBack(nodes().front(), 0); }

 private:
  // What WayBack needs of a node that has been expanded.
  struct Trace {
    std::array<uint8_t, kLanes> draws;
    CardSet left;
  };

  std::span<const Branch> FindBranches();
  template <bool kBeam>
  bool Merge(std::span<const Branch> branches);
  int Score(const Node& node, int lane, int draws) const;
  bool Narrow();
  bool KeepTraces();
  std::vector<int> WayBack(const Node& node, int lane) const;

  const PackedDeal& deal_;
  const Direction& direction_;
  Workspace& workspace_;
  const Beam* beam_;
  int depth_ = 0;
  bool complete_ = true;
  int best_score_ = 0;
  Scratch<Node> nodes_;  // From index 1.
  size_t size_ = 0;
  WideLanes spent_slack_ = {};  // By every line to here.
  CardSet left_by_some_ = ~CardSet{0};
  CardSet may_take_ = ~CardSet{0};
  std::vector<WideLanes> least_slack_;  // By draws: the least that the tableau and card must have.
  std::vector<Scratch<Trace>> trace_blocks_;
  std::span<Trace> free_traces_;
  std::array<std::span<const Trace>, kMostPackedCards> traces_;  // By depth.
};

}  // namespace dealproof::golf
