// The loops over branches are the solver's innermost. Whether a branch survives, and whether its
// tableau is new, are close to coin tosses, so they are written without conditional jumps.
#include "solver/search/golf/frontier.h"

#include <algorithm>
#include <bit>

namespace dealproof::golf {
namespace {

// Loops over a large frontier heed the budget after each batch.
constexpr size_t kBatch = 4096;
constexpr size_t kLeastBlock = 1024;

// On the scale of Beam::weights.
constexpr int kDrawCost = 13;
constexpr int kTightLaneCost = 10;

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
    const std::span slots(workspace.slots.data(), size);
    const auto clear = [](std::span<uint32_t> batch) { std::ranges::fill(batch, 0); };
    if (!InBatches(slots, workspace.meter, clear)) return std::nullopt;
    return NodeIndex(slots);
  }

  // The slot that names the tableau's node, or a free one.
  uint32_t& Find(Node* nodes, CardSet left) const {
    nodes[0].left = left;
    size_t slot = left * 0x9E3779B97F4A7C15 >> shift_;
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

// Few draws are good, and so are few lanes without slack.
int Promise(int draws, WideLanes spare_slack) {
  const WideLanes tight = Excess(WideLanes::All(1), spare_slack);
  return -kDrawCost * draws - kTightLaneCost * Sum(tight.low + tight.high);
}

}  // namespace

Frontier::Frontier(const PackedDeal& deal, const Direction& direction, Workspace& workspace,
                   const Beam* beam)
    : deal_(deal),
      direction_(direction),
      workspace_(workspace),
      beam_(beam),
      slack_(workspace.allowance) {
  RequireSlack(WideLanes::All(kNoSlack));
  Node* const nodes = RoomForLayer(1);
  if (!nodes || !workspace.Reserve(slack_, 2)) return;
  nodes[1] = {direction.first_draws, deal.all_cards};
  slack_.data()[1] = deal.tableau_slack;
  CloseLayer(1);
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
  std::span<Branch> branches = FindBranches();
  if (beam_ && branches.size() > beam_->width) branches = MostPromising(branches);
  return !branches.empty() && (beam_ ? Merge<true>(branches) : Merge<false>(branches));
}

std::span<Branch> Frontier::FindBranches() {
  const size_t count = size();
  if (!workspace_.Reserve(workspace_.branches, count * deal_.most_open + 1)) return {};
  const Direction& direction = direction_;
  const Node* const nodes = this->nodes().data() - 1;
  const WideLanes* const slacks = slack_.data();
  const WideLanes* const least_slack = least_slack_.data();
  const CardSet may_take = may_take_;
  Branch* end = workspace_.branches.data();
  for (size_t first = 1; first <= count; first += kBatch) {
    const size_t last = std::min(count, first + kBatch - 1);
    if (!workspace_.meter.Spend(last - first + 1)) return {};
    for (size_t number = first; number <= last; ++number) {
      const Node& node = nodes[number];
      const WideLanes slack = slacks[number];
      const CardSet open = direction.Open(node.left);
      for (CardSet cards = open & may_take; cards != 0; cards &= cards - 1) {
        const unsigned card = std::countr_zero(cards);
        const Direction::CardFacts& facts = direction.cards[card];
        const WideLanes lack = Excess(least_slack[node.draws[facts.lane]], slack + facts.slack);
        *end = Branch(number, card);
        end += (NonZero(lack) | (open & facts.rivals)) == 0;
      }
    }
  }
  return {workspace_.branches.data(), end};
}

// Grades the branches by how far they fall behind the best, and counts off the beam's width.
std::span<Branch> Frontier::MostPromising(std::span<Branch> branches) {
  complete_ = false;
  if (!workspace_.Reserve(workspace_.scores, branches.size())) return {};
  const Node* const nodes = this->nodes().data() - 1;
  int* score = workspace_.scores.data();
  int best = INT32_MIN;
  const auto rate = [&](std::span<Branch> batch) {
    for (const Branch branch : batch) {
      const Node& node = nodes[branch.node()];
      const Direction::CardFacts& facts = direction_.cards[branch.card()];
      const int draws = node.draws[facts.lane];
      const WideLanes spare = slack_.data()[branch.node()] + facts.slack - least_slack_[draws];
      *score = node.weight + beam_->weights[branch.card()] + Promise(draws, spare);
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

template <bool kBeam>
bool Frontier::Merge(std::span<const Branch> branches) {
  const std::optional<NodeIndex> found = NodeIndex::For(branches.size(), workspace_);
  if (!found || !workspace_.Reserve(workspace_.spare_slack, branches.size() + 1)) return false;
  Node* const children = RoomForLayer(branches.size());
  if (!children) return false;
  const NodeIndex index = *found;
  const Direction& direction = direction_;
  const Node* const parents = nodes().data() - 1;
  const WideLanes* const parent_slack = slack_.data();
  WideLanes* const child_slack = workspace_.spare_slack.data();
  const auto* const draws_after = direction.draws_after.data();
  const WideLanes* const stock_slack = direction.stock_slack.data();
  WideLanes most_slack = {};
  CardSet left_by_some = 0;
  uint32_t fresh = 1;
  for (size_t first = 0; first < branches.size(); first += kBatch) {
    if (first > 0 && !workspace_.meter.Poll()) return false;
    for (const Branch branch : branches.subspan(first, std::min(kBatch, branches.size() - first))) {
      const Node& parent = parents[branch.node()];
      const Direction::CardFacts& facts = direction.cards[branch.card()];
      const CardSet left = parent.left ^ facts.bit;
      const size_t draws = parent.draws[facts.lane];
      const Lanes next_draws = draws_after[draws][facts.lane];
      const WideLanes slack = parent_slack[branch.node()];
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
        left_by_some |= left;
        most_slack = Max(most_slack, slack + facts.slack + stock_slack[draws]);
      }
    }
  }
  spent_slack_ = deal_.tableau_slack + deal_.backward.stock_slack[0] - most_slack;
  left_by_some_ = left_by_some;
  slack_.Swap(workspace_.spare_slack);
  ++depth_;
  CloseLayer(fresh - 1);
  return true;
}

Node* Frontier::RoomForLayer(size_t nodes) {
  if (nodes > Branch::kMostNodes) workspace_.out_of_memory = true;
  if (free_nodes_.size() <= nodes) {
    Scratch<Node>& block = blocks_.emplace_back(workspace_.allowance);
    if (!workspace_.Reserve(block, std::max(nodes + 1, kLeastBlock))) return nullptr;
    free_nodes_ = {block.data(), block.capacity()};
  }
  return free_nodes_.data();
}

void Frontier::CloseLayer(size_t nodes) {
  layers_[depth_] = free_nodes_.subspan(1, nodes);
  free_nodes_ = free_nodes_.subspan(nodes + 1);
}

std::optional<Frontier::Meeting> Frontier::Meet(const Frontier& other) {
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
    const Direction::CardFacts& facts = direction_.cards[branch.card()];
    const uint32_t number = index->Find(others, deal_.all_cards ^ node.left ^ facts.bit);
    if (number != 0 && node.draws[facts.lane] + others[number].draws[facts.lane] <= deal_.stock) {
      return Meeting{node.left, static_cast<int>(branch.card())};
    }
  }
  return std::nullopt;
}

// A tableau one card larger that holds all of a node's cards is a parent of it.
std::vector<int> Frontier::WayBack(CardSet left, int next_card) const {
  std::vector<int> cards;
  cards.reserve(deal_.size);
  size_t lane = direction_.cards[next_card].lane;
  int draws = std::ranges::find(nodes(), left, &Node::left)->draws[lane];
  for (int depth = depth_ - 1; depth >= 0; --depth) {
    for (const Node& parent : layers_[depth]) {
      if ((parent.left & left) != left) continue;
      const int card = std::countr_zero(parent.left ^ left);
      const size_t card_lane = direction_.cards[card].lane;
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
