// The loops over branches are the solver's innermost. Whether a branch survives, and whether its
// tableau is new, are close to coin tosses, so they are written without conditional jumps.
#include "solver/search/golf/frontier.h"

#include <algorithm>
#include <bit>

namespace dealproof::golf {
namespace {

// Loops over a large frontier heed the budget after each batch.
constexpr size_t kBatch = 4096;
constexpr size_t kLeastTraceBlock = 512;
constexpr int kDrawCost = 10;

// Calls `work` on the items batch by batch, and returns false if the search is stopped in between.
template <typename T, typename Work>
bool InBatches(std::span<T> items, Meter& meter, const Work& work) {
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
    const auto clear = [](std::span<uint32_t> slots) { std::ranges::fill(slots, 0); };
    if (!InBatches(std::span(workspace.slots.data(), size), workspace.meter, clear)) {
      return std::nullopt;
    }
    return NodeIndex(workspace.slots.data(), size);
  }

  // The slot that names the tableau's node, or a free one.
  uint32_t& Find(Node* nodes, CardSet left) const {
    nodes[0].left = left;
    size_t slot = left * 0x9E3779B97F4A7C15 >> shift_;
    while (nodes[slots_[slot]].left != left) [[unlikely]] {
      slot = (slot + 1) & mask_;
    }
    return slots_[slot];
  }

 private:
  NodeIndex(uint32_t* slots, size_t size)
      : slots_(slots), mask_(size - 1), shift_(std::countl_zero(uint64_t{size}) + 1) {}

  uint32_t* slots_;
  size_t mask_;
  int shift_;
};

}  // namespace

Frontier::Frontier(const PackedDeal& deal, const Direction& direction, Workspace& workspace,
                   const Beam* beam)
    : deal_(deal),
      direction_(direction),
      workspace_(workspace),
      beam_(beam),
      nodes_(workspace.allowance) {
  RequireSlack(WideLanes::All(kNoSlack));
  if (!workspace.Reserve(nodes_, 2)) return;
  nodes_.data()[++size_] = {deal.tableau_slack, direction.first_draws, deal.all_cards};
}

void Frontier::RequireSlack(WideLanes least) {
  least_slack_.resize(deal_.stock + 2);
  for (int draws = 0; draws <= deal_.stock; ++draws) {
    least_slack_[draws] = Excess(least, direction_.stock_slack[draws]);
  }
  least_slack_.back() = WideLanes::All(UINT8_MAX);
}

void Frontier::LeaveRoomFor(const Frontier& other) {
  RequireSlack(WideLanes::All(kNoSlack) + other.spent_slack_);
  may_take_ = other.left_by_some_;
}

bool Frontier::Advance() {
  const std::span<const Branch> branches = FindBranches();
  if (branches.empty() || !KeepTraces()) return false;
  if (!(beam_ ? Merge<true>(branches) : Merge<false>(branches))) return false;
  ++depth_;
  return !beam_ || size_ <= beam_->width || Narrow();
}

std::span<const Branch> Frontier::FindBranches() {
  const Direction& direction = direction_;
  if (!workspace_.Reserve(workspace_.branches, size_ * deal_.most_open + 1)) return {};
  const Node* const nodes = nodes_.data();
  const WideLanes* const least_slack = least_slack_.data();
  Branch* end = workspace_.branches.data();
  for (size_t first = 1; first <= size_; first += kBatch) {
    const size_t last = std::min(size_, first + kBatch - 1);
    if (!workspace_.meter.Spend(last - first + 1)) return {};
    for (size_t index = first; index <= last; ++index) {
      const Node& node = nodes[index];
      const WideLanes slack = node.slack;
      const CardSet open = direction.Open(node.left);
      for (CardSet cards = open & may_take_; cards != 0; cards &= cards - 1) {
        const int card = std::countr_zero(cards);
        const Direction::CardFacts& facts = direction.cards[card];
        const uint8_t draws = node.draws[facts.lane];
        const bool alive =
            IsZero(Excess(least_slack[draws], slack + direction.card_slack[facts.lane]));
        const bool due = (open & facts.rivals) == 0;
        *end = {static_cast<uint32_t>(index), static_cast<uint16_t>(card), draws};
        end += alive & due;
      }
    }
  }
  return {workspace_.branches.data(), end};
}

template <bool kBeam>
bool Frontier::Merge(std::span<const Branch> branches) {
  const std::optional<NodeIndex> index = NodeIndex::For(branches.size(), workspace_);
  if (!index || !workspace_.Reserve(workspace_.spare_nodes, branches.size() + 2)) return false;
  const Direction& direction = direction_;
  const Node* const parents = nodes_.data();
  Node* const children = workspace_.spare_nodes.data();
  const auto* const draws_after = direction.draws_after.data();
  const WideLanes* const stock_slack = direction.stock_slack.data();
  WideLanes most_slack = {};
  CardSet left_by_some = 0;
  int best_score = INT32_MIN;
  uint32_t fresh = 1;
  for (size_t first = 0; first < branches.size(); first += kBatch) {
    if (first > 0 && !workspace_.meter.Poll()) return false;
    for (const Branch branch : branches.subspan(first, std::min(kBatch, branches.size() - first))) {
      const Node& parent = parents[branch.node];
      const Direction::CardFacts& facts = direction.cards[branch.card];
      const int lane = facts.lane;
      const CardSet left = parent.left ^ Only(branch.card);
      children[fresh].draws = Splat(UINT8_MAX);
      if (kBeam) children[fresh].score = INT32_MIN;
      uint32_t& slot = index->Find(children, left);
      const uint32_t is_new = slot == 0;
      const uint32_t at = slot | (fresh & -is_new);
      slot = at;
      fresh += is_new;
      Node& child = children[at];
      const WideLanes slack = parent.slack;
      child.left = left;
      child.slack = slack + deal_.removal_slack[lane];
      child.draws = Min(child.draws, draws_after[branch.draws][lane]);
      if (kBeam) {
        const int weight = parent.weight + beam_->weights[branch.card];
        child.weight = weight;
        child.score = std::max(child.score, weight + Score(parent, lane, branch.draws));
        best_score = std::max(best_score, child.score);
      } else {
        left_by_some |= left;
        most_slack =
            Max(most_slack, slack + direction.card_slack[lane] + stock_slack[branch.draws]);
      }
    }
  }
  spent_slack_ = deal_.tableau_slack + deal_.backward.stock_slack[0] - most_slack;
  left_by_some_ = left_by_some;
  best_score_ = best_score;
  nodes_.Swap(workspace_.spare_nodes);
  size_ = fresh - 1;
  return true;
}

// Few draws are good, and so is slack, above all in the lanes that have little.
inline int Frontier::Score(const Node& node, int lane, int draws) const {
  const WideLanes spare = Excess(node.slack + direction_.card_slack[lane], least_slack_[draws]);
  const auto shortage = [&](int level) {
    const WideLanes lack = Excess(WideLanes::All(level), spare);
    return Sum(lack.low + lack.high);
  };
  return -kDrawCost * draws - 10 * shortage(1) - 3 * shortage(2) - shortage(3);
}

// Keeps the nodes with the highest scores, found by counting.
bool Frontier::Narrow() {
  constexpr int kGrades = 256;
  const auto grade = [best = best_score_](const Node& node) {
    return std::min((best - node.score) >> 1, kGrades - 1);
  };
  std::array<uint32_t, kGrades> counts = {};
  const auto count = [&](std::span<const Node> batch) {
    for (const Node& node : batch) ++counts[grade(node)];
  };
  if (!InBatches(nodes(), workspace_.meter, count)) return false;
  int last_grade = 0;
  size_t ties = beam_->width;
  for (; counts[last_grade] < ties; ++last_grade) ties -= counts[last_grade];

  Node* end = nodes_.data() + 1;
  const auto keep = [&](std::span<const Node> batch) {
    for (const Node& node : batch) {
      const int own = grade(node);
      const bool tie = (own == last_grade) & (ties > 0);
      *end = node;
      end += (own < last_grade) | tie;
      ties -= tie;
    }
  };
  complete_ = false;
  if (!InBatches(nodes(), workspace_.meter, keep)) return false;
  size_ = beam_->width;
  return true;
}

bool Frontier::KeepTraces() {
  if (free_traces_.size() < size_) {
    Scratch<Trace>& block = trace_blocks_.emplace_back(workspace_.allowance);
    if (!workspace_.Reserve(block, std::max(size_, kLeastTraceBlock))) return false;
    free_traces_ = {block.data(), block.capacity()};
  }
  Trace* trace = free_traces_.data();
  const auto keep = [&](std::span<const Node> batch) {
    for (const Node& node : batch) {
      *trace++ = {std::bit_cast<std::array<uint8_t, kLanes>>(node.draws), node.left};
    }
  };
  if (!InBatches(nodes(), workspace_.meter, keep)) return false;
  traces_[depth_] = free_traces_.first(size_);
  free_traces_ = free_traces_.subspan(size_);
  return true;
}

std::optional<Frontier::Meeting> Frontier::Meet(const Frontier& other) {
  const std::span<const Branch> branches = FindBranches();
  if (branches.empty()) return std::nullopt;
  const std::optional<NodeIndex> index = NodeIndex::For(other.size_, workspace_);
  if (!index) return std::nullopt;
  Node* const others = other.nodes_.data();
  for (uint32_t at = 1; at <= other.size_; ++at) {
    if (at % kBatch == 0 && !workspace_.meter.Poll()) return std::nullopt;
    index->Find(others, others[at].left) = at;
  }
  for (size_t tried = 1; const Branch branch : branches) {
    if (tried++ % kBatch == 0 && !workspace_.meter.Poll()) return std::nullopt;
    const CardSet left = nodes_.data()[branch.node].left;
    const uint32_t at = index->Find(others, deal_.all_cards ^ left ^ Only(branch.card));
    const int lane = direction_.cards[branch.card].lane;
    if (at != 0 && branch.draws + others[at].draws[lane] <= deal_.stock) {
      return Meeting{left, branch.card};
    }
  }
  return std::nullopt;
}

std::vector<int> Frontier::WayBack(CardSet left, int next_card) const {
  return WayBack(*std::ranges::find(nodes(), left, &Node::left), direction_.cards[next_card].lane);
}

// A tableau one card larger that holds all of a node's cards is a parent of it.
std::vector<int> Frontier::WayBack(const Node& node, int lane) const {
  std::vector<int> cards;
  cards.reserve(deal_.size);
  CardSet left = node.left;
  int draws = node.draws[lane];
  for (int depth = depth_ - 1; depth >= 0; --depth) {
    for (const Trace& parent : traces_[depth]) {
      if ((parent.left & left) != left) continue;
      const int card = std::countr_zero(parent.left ^ left);
      const int card_lane = direction_.cards[card].lane;
      const int card_draws = parent.draws[card_lane];
      if (card_draws > deal_.stock || direction_.draws_after[card_draws][card_lane][lane] > draws) {
        continue;
      }
      cards.push_back(card);
      left = parent.left;
      lane = card_lane;
      draws = card_draws;
      break;
    }
  }
  return cards;
}

}  // namespace dealproof::golf
