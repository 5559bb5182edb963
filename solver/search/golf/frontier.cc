// The loops over branches are the solver's innermost. Whether a branch survives, and whether its
// tableau is new, are close to coin tosses, so they are written without conditional jumps.
#include "solver/search/golf/frontier.h"

#include <algorithm>
#include <bit>

#include "solver/fault.h"

namespace dealproof::golf {
namespace {

// Loops over a large frontier heed the budget after each batch.
constexpr size_t kBatch = 4096;
constexpr size_t kLeastBlock = 1024;

// A beam likes few draws, and few lanes without slack. On the scale of Beam::weights:
constexpr int kDrawCost = 13;
constexpr int kTightLaneCost = 10;

// Calls `work` on the items batch by batch, and returns false if the search is stopped in between.
template <typename T, typename Work>
bool InBatches(std::span<T> items, NodeMeter& meter, const Work& work) {
  for (size_t first = 0; first < items.size(); first += kBatch) {
    if (first > 0 && !meter.Poll()) return false;
    work(items.subspan(first, std::min(kBatch, items.size() - first)));
  }
  return true;
}

// An open-addressed index of nodes by tableau. Node 0 is a sentinel that every free slot names.
class NodeIndex {
 public:
  static std::optional<NodeIndex> For(size_t nodes, Workspace& workspace) {
    const size_t size = std::bit_ceil(nodes * (nodes < kBatch ? 4 : 2));
    if (!workspace.Reserve(workspace.slots, size)) return std::nullopt;
    const std::span slots(workspace.slots.data(), size);
    const auto clear = [](std::span<uint32_t> batch) { std::ranges::fill(batch, 0); };
    if (!InBatches(slots, workspace.meter, clear)) return std::nullopt;
    return NodeIndex(slots);
  }

  // The slot that names the tableau's node, or a free one.
  template <int kWords>
  uint32_t& Find(FrontierNode<kWords>* nodes, const CardSet<kWords>& left) const {
    nodes[0].left = left;
    size_t slot = left.Hash() >> shift_;
    while (nodes[slots_[slot]].left != left) [[unlikely]] {
      slot = (slot + 1) & (slots_.size() - 1);
    }
    return slots_[slot];
  }

 private:
  explicit NodeIndex(std::span<uint32_t> slots)
      : slots_(slots), shift_(std::countl_zero(uint64_t{slots.size()}) + 1) {}

  std::span<uint32_t> slots_;
  int shift_;
};

}  // namespace

template <int kWords>
Frontier<kWords>::Frontier(const PackedDeal<kWords>& deal, const Direction<kWords>& direction,
                           Workspace& workspace, const Beam* beam)
    : deal_(deal),
      direction_(direction),
      workspace_(workspace),
      beam_(beam),
      slack_(workspace.arena),
      next_slack_(workspace.arena) {
  RequireSlack(Slack<kWords>::All(kNoSlack));
  Node* const nodes = RoomForLayer(1);
  if (!nodes || !workspace.Reserve(slack_, 2)) return;
  nodes[1] = {direction.first_draws, deal.all_cards};
  slack_.data()[1] = deal.tableau_slack;
  CloseLayer(1);
}

template <int kWords>
void Frontier<kWords>::RequireSlack(const Slack<kWords>& least) {
  least_slack_.resize(deal_.stock + 2);
  for (int draws = 0; draws <= deal_.stock; ++draws) {
    least_slack_[draws] = Excess(least, direction_.stock_slack[draws]);
  }
  least_slack_.back() = Slack<kWords>::All(UINT8_MAX);
}

template <int kWords>
void Frontier<kWords>::LeaveRoomFor(const Frontier& other) {
  Ensure(&other.direction_ != &direction_ && !other.beam_,
         "only what every line from the other end has spent is denied");
  RequireSlack(Slack<kWords>::All(kNoSlack) + other.spent_slack_);
  may_take_ = other.left_by_some_;
}

template <int kWords>
bool Frontier<kWords>::Advance() {
  std::span<Branch> branches = FindBranches();
  if (beam_ && branches.size() > beam_->width) branches = MostPromising(branches);
  return !branches.empty() && (beam_ ? Merge<true>(branches) : Merge<false>(branches));
}

// Keeps a branch if its card is open, has no open rival, and leaves enough slack in every lane. A
// card that the stock has run out for has stock + 1 draws, for which no slack is enough.
template <int kWords>
std::span<Branch> Frontier<kWords>::FindBranches() {
  const size_t count = size();
  if (!workspace_.Reserve(workspace_.branches, count * deal_.most_open + 1)) return {};
  const Direction<kWords>& direction = direction_;
  const auto* const cards = direction.cards.data();
  const Node* const nodes = this->nodes().data() - 1;
  const Slack<kWords>* const slacks = slack_.data();
  const Slack<kWords>* const least_slack = least_slack_.data();
  const Cards may_take = may_take_;
  Branch* end = workspace_.branches.data();
  for (size_t first = 1; first <= count; first += kBatch) {
    const size_t last = std::min(count, first + kBatch - 1);
    if (!workspace_.meter.Spend(last - first + 1)) return {};
    for (size_t number = first; number <= last; ++number) {
      const Node& node = nodes[number];
      const Slack<kWords> slack = slacks[number];
      const Cards open = direction.Open(node.left);
      (open & may_take).ForEach([&](size_t card) {
        const auto& facts = cards[card];
        const uint64_t lack =
            Excess(least_slack[node.draws[facts.lane]], slack + facts.slack).Any();
        *end = Branch(number, card);
        end += (lack | (open & facts.rivals).Any()) == 0;
      });
    }
  }
  Ensure(end <= workspace_.branches.data() + count * deal_.most_open,
         "no tableau has more open cards than the cover graph has paths");
  return {workspace_.branches.data(), end};
}

// Grades the branches by how far they fall behind the best, and counts off the beam's width.
template <int kWords>
std::span<Branch> Frontier<kWords>::MostPromising(std::span<Branch> branches) {
  complete_ = false;
  if (!workspace_.Reserve(workspace_.scores, branches.size())) return {};
  const Node* const nodes = this->nodes().data() - 1;
  int* score = workspace_.scores.data();
  int best = INT32_MIN;
  const auto rate = [&](std::span<Branch> batch) {
    for (const Branch branch : batch) {
      const Node& node = nodes[branch.node()];
      const auto& facts = direction_.cards[branch.card()];
      const int draws = node.draws[facts.lane];
      const Slack<kWords> spare = slack_.data()[branch.node()] + facts.slack - least_slack_[draws];
      *score = node.weight + beam_->weights[branch.card()] - kDrawCost * draws -
               kTightLaneCost * spare.CountZeros();
      best = std::max(best, *score++);
    }
  };
  if (!InBatches(branches, workspace_.meter, rate)) return {};

  constexpr int kGrades = 128;
  std::array<uint32_t, kGrades> counts = {};
  const std::span grades(workspace_.scores.data(), branches.size());
  for (int& grade : grades) {
    grade = std::min((best - grade) >> 1, kGrades - 1);
    ++counts[grade];
  }
  int last_grade = 0;
  size_t ties = beam_->width;
  for (; counts[last_grade] < ties; ++last_grade) ties -= counts[last_grade];
  for (size_t i = 0, kept = 0; i < branches.size(); ++i) {
    const bool tie = (grades[i] == last_grade) & (ties > 0);
    branches[kept] = branches[i];
    kept += (grades[i] < last_grade) | tie;
    ties -= tie;
  }
  return branches.first(beam_->width);
}

// Makes the next layer from the branches. In its plain form, the loop is
//
//   for (branch : branches) {
//     left = the parent's tableau without the card;
//     next_draws = per rank, the draws by which it can follow the card;
//     if (the layer has a child that leaves `left`) {
//       child.draws = Min(child.draws, next_draws);
//     } else {
//       add the child {next_draws, left};
//     }
//   }
//
// To spare the `if`, next_draws is always written to the first unused node, `fresh`. A free slot of
// the index holds 0, so `slot | (fresh & -is_new)` is `fresh` for a new tableau, and otherwise the
// number of its child. A new child then takes the minimum of next_draws with itself, and for an old
// one the unused node is written over later. A child's slack and weight depend only on its tableau,
// so every branch that leads to it writes the same.
template <int kWords>
template <bool kBeam>
bool Frontier<kWords>::Merge(std::span<const Branch> branches) {
  const std::optional<NodeIndex> found = NodeIndex::For(branches.size(), workspace_);
  if (!found || !workspace_.Reserve(next_slack_, branches.size() + 1)) return false;
  Node* const children = RoomForLayer(branches.size());
  if (!children) return false;
  const NodeIndex index = *found;
  const auto* const cards = direction_.cards.data();
  const Node* const parents = nodes().data() - 1;
  const Slack<kWords>* const parent_slack = slack_.data();
  Slack<kWords>* const child_slack = next_slack_.data();
  const auto* const draws_after = direction_.draws_after.data();
  const Slack<kWords>* const stock_slack = direction_.stock_slack.data();
  Slack<kWords> most_slack = {};
  Cards left_by_some = {};
  uint32_t fresh = 1;
  for (size_t first = 0; first < branches.size(); first += kBatch) {
    if (first > 0 && !workspace_.meter.Poll()) return false;
    for (const Branch branch : branches.subspan(first, std::min(kBatch, branches.size() - first))) {
      const Node& parent = parents[branch.node()];
      const auto& facts = cards[branch.card()];
      const Cards left = parent.left ^ facts.only;
      const size_t draws = parent.draws[facts.lane];
      const RankLanes<kWords> next_draws = draws_after[direction_.Row(draws, facts.lane)];
      const Slack<kWords> slack = parent_slack[branch.node()];
      children[fresh].draws = next_draws;
      uint32_t& slot = index.Find(children, left);
      const uint32_t is_new = slot == 0;
      const uint32_t number = slot | (fresh & -is_new);
      slot = number;
      fresh += is_new;
      Node& child = children[number];
      child.left = left;
      child.draws = Min(child.draws, next_draws);
      child_slack[number] = slack + facts.removal_slack;
      if constexpr (kBeam) {
        child.weight = parent.weight + beam_->weights[branch.card()];
      } else {
        left_by_some = left_by_some | left;
        most_slack = Max(most_slack, slack + facts.slack + stock_slack[draws]);
      }
    }
  }
  spent_slack_ = deal_.tableau_slack + deal_.backward.stock_slack[0] - most_slack;
  left_by_some_ = left_by_some;
  slack_.Swap(next_slack_);
  ++depth_;
  CloseLayer(fresh - 1);
  return true;
}

template <int kWords>
FrontierNode<kWords>* Frontier<kWords>::RoomForLayer(size_t nodes) {
  if (nodes > Branch::kMostNodes) workspace_.out_of_memory = true;
  if (free_nodes_.size() <= nodes) {
    Scratch<Node>& block = blocks_.emplace_back(workspace_.arena);
    if (!workspace_.Reserve(block, std::max(nodes + 1, kLeastBlock))) return nullptr;
    free_nodes_ = {block.data(), block.capacity()};
  }
  return free_nodes_.data();
}

template <int kWords>
void Frontier<kWords>::CloseLayer(size_t nodes) {
  layers_[depth_] = free_nodes_.subspan(1, nodes);
  free_nodes_ = free_nodes_.subspan(nodes + 1);
}

template <int kWords>
auto Frontier<kWords>::Meet(const Frontier& other) -> std::optional<Meeting> {
  Ensure(depth_ + other.depth_ + 1 == deal_.size, "frontiers meet across one card");
  const std::span<const Branch> branches = FindBranches();
  if (branches.empty()) return std::nullopt;
  const std::optional<NodeIndex> index = NodeIndex::For(other.size(), workspace_);
  if (!index) return std::nullopt;
  Node* const others = other.layers_[other.depth_].data() - 1;
  for (uint32_t number = 1; number <= other.size(); ++number) {
    if (number % kBatch == 0 && !workspace_.meter.Poll()) return std::nullopt;
    index->Find(others, others[number].left) = number;
  }
  for (size_t tried = 1; const Branch branch : branches) {
    if (tried++ % kBatch == 0 && !workspace_.meter.Poll()) return std::nullopt;
    const Node& node = nodes()[branch.node() - 1];
    const auto& facts = direction_.cards[branch.card()];
    const uint32_t number = index->Find(others, deal_.all_cards ^ node.left ^ facts.only);
    if (number != 0 && node.draws[facts.lane] + others[number].draws[facts.lane] <= deal_.stock) {
      return Meeting{node.left, static_cast<int>(branch.card())};
    }
  }
  return std::nullopt;
}

// A tableau one card larger that holds all of a node's cards is a parent of it.
template <int kWords>
std::vector<int> Frontier<kWords>::WayBack(const Cards& end, int next_card) const {
  std::vector<int> cards;
  cards.reserve(deal_.size);
  Cards left = end;
  size_t lane = direction_.cards[next_card].lane;
  int draws = std::ranges::find(nodes(), left, &Node::left)->draws[lane];
  for (int depth = depth_ - 1; depth >= 0; --depth) {
    for (const Node& parent : layers_[depth]) {
      if ((parent.left & left) != left) continue;
      int card = 0;
      (parent.left ^ left).ForEach([&](size_t only) { card = static_cast<int>(only); });
      const size_t card_lane = direction_.cards[card].lane;
      const int card_draws = parent.draws[card_lane];
      if (card_draws > deal_.stock ||
          direction_.draws_after[direction_.Row(card_draws, card_lane)][lane] > draws) {
        continue;
      }
      cards.push_back(card);
      left = parent.left;
      lane = card_lane;
      draws = card_draws;
      break;
    }
  }
  Ensure(std::ssize(cards) == depth_, "every node has a parent that allows its draws");
  return cards;
}

template class Frontier<1>;
template class Frontier<kMostWords>;

}  // namespace dealproof::golf
