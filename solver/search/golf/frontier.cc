// A large layer is made in parts, which fit the cache and need nothing of each other. Its parents
// find their branches in batches, the branches are sorted into groups by the tableau that they
// leave, and each group makes its own children. The parts follow from the size of the layer alone,
// so the nodes and their order are the same with any number of cores.
#include "solver/search/golf/frontier.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <utility>

#include "solver/fault.h"

namespace dealproof::golf {
namespace {

constexpr size_t kNodesPerBatch = 4096;
constexpr size_t kMostGroups = 256;

size_t Batches(size_t nodes) { return (nodes + kNodesPerBatch - 1) / kNodesPerBatch; }
size_t Groups(size_t nodes) { return std::min(std::bit_floor(Batches(nodes)), kMostGroups); }

// From other bits of the hash than a group's index uses.
template <int kWords>
size_t GroupOf(const CardSet<kWords>& left, size_t groups) {
  const uint64_t hash = left.Hash();
  return ((hash ^ hash >> 32) * 0xD6E8FEB86659FD93 >> 56) & (groups - 1);
}

}  // namespace

template <int kWords>
Frontier<kWords>::Frontier(const PackedDeal<kWords>& deal, const Direction<kWords>& direction,
                           Workspace& workspace, const Beam* beam)
    : deal_(deal),
      direction_(direction),
      workspace_(workspace),
      beam_(beam),
      room_{deal.all_cards, Slack<kWords>::All(kNoSlack), deal.stock + 1},
      thrift_{deal.all_cards, deal.whole_slack(), 0},
      memory_(workspace.arena),
      spare_(workspace.arena) {
  history_.reserve(deal.size);
  if (!workspace.Reserve(memory_, Layer<kWords>::Bytes(1))) return;
  layer_ = Layer<kWords>::In(memory_.data(), 1);
  if (layer_.slack) layer_.slack[0] = deal.tableau_slack;
  layer_.draws[0] = direction.first_draws;
  layer_.left[0] = deal.all_cards;
  layer_.weight[0] = 0;
}

// A win that goes through both frontiers deals with different cards, bases and stock cards at each
// end, so what every line from the other end has spent is not there for this one.
//
// For the draws, take any card that the other end has not taken. From this end it comes by so many
// draws, and from the other by so many more, and in a win the two fit the stock together. Draws
// never fall along a line, so those from the other end are at least the fewest by which any of its
// lines took its last card. If every way to end the game uses the last 3 of 16 stock cards, for
// example, then nothing that comes before may use more than the first 13.
template <int kWords>
void Frontier<kWords>::LeaveRoomFor(const Frontier& other) {
  Ensure(&other.direction_ != &direction_ && !other.beam_,
         "only what every line from the other end has spent is denied");
  room_ = {
      .cards = other.thrift_.left_by_some,
      .least_slack = Slack<kWords>::All(kNoSlack) + deal_.whole_slack() - other.thrift_.most_slack,
      .too_many_draws = deal_.stock + 1 - other.thrift_.fewest_draws};
}

template <int kWords>
bool Frontier<kWords>::Advance() {
  if (size() == 0 || !workspace_.meter.Spend(size())) return false;
  Branches branches = {Scratch<Branch>(workspace_.arena)};
  const bool small = size() <= kNodesPerBatch;
  const bool made = small ? MakeSmallLayer(branches)
                          : FindBranches(beam_, Groups(size()), {}, branches) && MakeLargeLayer();
  if (!made) return false;
  history_.push_back(std::move(branches));
  memory_.Swap(spare_);
  if (!small && !beam_) spare_.Release();
  return true;
}

template <int kWords>
bool Frontier<kWords>::MakeSmallLayer(Branches& branches) {
  const Branching<kWords> branching = {deal_, direction_, layer_, room_, beam_};
  const size_t most = Cutter::Rounded(branching.MostWritten(size()));
  const size_t bytes = std::max(branching.ScratchBytes(size()), TableauIndex<kWords>::Bytes(most));
  if (!workspace_.Reserve(workspace_.scratch, most * sizeof(Branch) + bytes)) return false;
  Cutter cutter(workspace_.scratch.data());
  auto* const out = cutter.Cut<Branch>(most);
  auto* const scratch = cutter.Cut<std::byte>(bytes);
  const auto found = branching.Find(0, size(), scratch, out);
  complete_ = complete_ && found.complete;
  branches.count = found.branches;
  if (!RoomFor(branches) || !workspace_.Reserve(spare_, Layer<kWords>::Bytes(branches.count))) {
    return false;
  }
  auto children = Layer<kWords>::In(spare_.data(), branches.count);
  children.size = Merging<kWords>{direction_, layer_, beam_}.MergeAll(
      {out, branches.count}, children, scratch, branches.all.data());
  layer_ = children;
  thrift_ = found.thrift;
  group_starts_.resize(2);
  group_starts_[1] = size();
  return true;
}

// False if there are none.
template <int kWords>
bool Frontier<kWords>::RoomFor(Branches& branches) {
  if (branches.count == 0) return false;
  workspace_.out_of_memory = !branches.all.ReserveOnly(branches.count);
  return !workspace_.out_of_memory;
}

// Puts the branches into groups_, by the tableaus that they leave with some cards flipped. False if
// there are none.
template <int kWords>
bool Frontier<kWords>::FindBranches(const Beam* beam, size_t groups, const Cards& flipped,
                                    Branches& branches) {
  const Branching<kWords> branching = {deal_, direction_, layer_, room_, beam};
  const Merging<kWords> merging = {direction_, layer_, beam};
  const size_t batches = Batches(size());
  const size_t most_nodes = std::min(size(), kNodesPerBatch);
  const size_t most_written = Cutter::Rounded(branching.MostWritten(most_nodes));
  const size_t most_found =
      std::min(size() * deal_.most_open, beam ? beam->width + batches : SIZE_MAX);
  if (!workspace_.Reserve(spare_, Cutter::Rounded(most_found) * sizeof(Branch) +
                                      Cutter::Rounded(batches * groups) * sizeof(uint32_t))) {
    return false;
  }
  Cutter cutter(spare_.data());
  // The batches take their places here in any order. Most of it is never touched.
  std::atomic<Branch*> unused = cutter.Cut<Branch>(most_found);
  auto* const counts = cutter.Cut<uint32_t>(batches * groups);
  batches_.resize(batches);
  groups_.resize(groups);
  const auto find = [&](size_t i, std::byte* scratch) {
    const size_t first = i * kNodesPerBatch;
    auto* const out = Cutter(scratch).Cut<Branch>(most_written);
    const auto found = branching.Find(first, std::min(most_nodes, size() - first),
                                      scratch + most_written * sizeof(Branch), out);
    const std::span own(unused.fetch_add(found.branches), found.branches);
    std::transform(out, out + own.size(), own.begin(), [&](Branch branch) {
      branch.set_child(GroupOf(merging.Leaves(branch) ^ flipped, groups));
      return branch;
    });
    std::array<uint32_t, kMostGroups> own_counts = {};
    for (const Branch branch : own) ++own_counts[branch.child()];
    std::copy_n(own_counts.begin(), groups, counts + i * groups);
    batches_[i] = {found, own};
  };
  const size_t bytes = most_written * sizeof(Branch) + branching.ScratchBytes(most_nodes);
  return workspace_.ForEachPart(batches, bytes, find) && SortIntoGroups(counts, branches);
}

// A counting sort. The places are by batch and group, and begin as the counts.
template <int kWords>
bool Frontier<kWords>::SortIntoGroups(uint32_t* places, Branches& branches) {
  for (const Batch& batch : batches_) {
    branches.count += batch.branches.size();
    complete_ = complete_ && batch.found.complete;
  }
  if (!RoomFor(branches)) return false;
  Branch* const all = branches.all.data();
  const size_t groups = groups_.size();
  uint32_t place = 0;
  for (size_t group = 0; group < groups; ++group) {
    const uint32_t first = place;
    for (size_t batch = 0; batch < batches_.size(); ++batch) {
      const uint32_t count = std::exchange(places[batch * groups + group], place);
      place += count;
    }
    groups_[group].branches = {all + first, all + place};
  }
  return workspace_.ForEachPart(batches_.size(), 0, [&](size_t batch, std::byte* /*scratch*/) {
    std::array<uint32_t, kMostGroups> next;
    std::copy_n(places + batch * groups, groups, next.begin());
    for (const Branch branch : batches_[batch].branches) all[next[branch.child()]++] = branch;
  });
}

template <int kWords>
bool Frontier<kWords>::MakeLargeLayer() {
  const Merging<kWords> merging = {direction_, layer_, beam_};
  size_t most_branches = 0;
  for (const Group& group : groups_) most_branches = std::max(most_branches, group.branches.size());
  const auto number = [&](size_t i, std::byte* scratch) {
    groups_[i].children = merging.NumberChildren(groups_[i].branches, scratch);
  };
  if (!workspace_.ForEachPart(groups_.size(), merging.ScratchBytes(most_branches), number)) {
    return false;
  }

  size_t nodes = 0;
  for (Group& group : groups_) group.first_child = std::exchange(nodes, nodes + group.children);
  if (nodes > Branch::kMostNodes) workspace_.out_of_memory = true;
  if (!workspace_.Reserve(spare_, Layer<kWords>::Bytes(nodes))) return false;
  const auto children = Layer<kWords>::In(spare_.data(), nodes);
  const auto make = [&](size_t i, std::byte* /*scratch*/) {
    merging.MakeChildren(groups_[i].branches, groups_[i].first_child, children);
  };
  if (!workspace_.ForEachPart(groups_.size(), 0, make)) return false;

  layer_ = children;
  thrift_ = {};
  for (const Batch& batch : batches_) thrift_.Add(batch.found.thrift);
  group_starts_.assign(groups_.size() + 1, nodes);
  for (size_t i = 0; i < groups_.size(); ++i) group_starts_[i] = groups_[i].first_child;
  return true;
}

// A branch meets the node that has taken just the cards that it leaves, so it goes to that one's
// group.
template <int kWords>
auto Frontier<kWords>::Meet(const Frontier& other) -> std::optional<Meeting> {
  Ensure(depth() + other.depth() + 1 == deal_.size, "frontiers meet across one card");
  const size_t groups = other.group_starts_.size() - 1;
  Branches branches = {Scratch<Branch>(workspace_.arena)};
  if (!workspace_.meter.Spend(size()) ||
      !FindBranches(nullptr, groups, deal_.all_cards, branches)) {
    return std::nullopt;
  }
  size_t most_nodes = 0;
  for (size_t i = 0; i < groups; ++i) {
    most_nodes = std::max(most_nodes, other.group_starts_[i + 1] - other.group_starts_[i]);
  }
  std::vector<std::optional<Meeting>> meetings(groups);
  const auto meet = [&](size_t i, std::byte* scratch) {
    meetings[i] = MeetInGroup(other, i, scratch);
  };
  if (!workspace_.ForEachPart(groups, Merging<kWords>::ScratchBytes(most_nodes), meet)) {
    return std::nullopt;
  }
  const auto first =
      std::ranges::find_if(meetings, [](const auto& one) { return one.has_value(); });
  return first == meetings.end() ? std::nullopt : *first;
}

template <int kWords>
auto Frontier<kWords>::MeetInGroup(const Frontier& other, size_t group, std::byte* scratch) const
    -> std::optional<Meeting> {
  const size_t first = other.group_starts_[group];
  const size_t count = other.group_starts_[group + 1] - first;
  Cutter cutter(scratch);
  Cards* const tableaus = cutter.Cut<Cards>(count + 1) + 1;
  std::copy_n(other.layer_.left + first, count, tableaus);
  const TableauIndex<kWords> index(tableaus, count, cutter);
  for (size_t i = 0; i < count; ++i) index.Enter(tableaus[i], index.Home(tableaus[i]), i);
  const Merging<kWords> merging = {direction_, layer_, beam_};
  for (const Branch branch : groups_[group].branches) {
    const Cards taken = merging.Leaves(branch) ^ deal_.all_cards;
    const ptrdiff_t found = index.Slot(taken, index.Home(taken));
    if (found == kNoNode) continue;
    const size_t lane = direction_.cards[branch.card()].lane;
    const int draws = static_cast<int>(branch.draws()) + other.layer_.draws[first + found][lane];
    if (draws <= deal_.stock) {
      return Meeting{branch.parent(), static_cast<int>(branch.card()), first + found};
    }
  }
  return std::nullopt;
}

template <int kWords>
std::vector<int> Frontier<kWords>::WayBack(size_t node, int next_card) const {
  std::vector<int> cards;
  cards.reserve(deal_.size);
  size_t lane = direction_.cards[next_card].lane;
  size_t draws = layer_.draws[node][lane];
  for (auto layer = history_.rbegin(); layer != history_.rend(); ++layer) {
    // Children are numbered as they first come.
    const auto branches = std::span(layer->all.data(), layer->count).subspan(node);
    const auto way = std::ranges::find_if(branches, [&](Branch branch) {
      if (branch.child() != node) return false;
      const size_t row = direction_.Row(branch.draws(), direction_.cards[branch.card()].lane);
      return direction_.draws_after[row][lane] <= draws;
    });
    Ensure(way != branches.end(), "every node has a branch that allows its draws");
    cards.push_back(static_cast<int>(way->card()));
    node = way->parent();
    lane = direction_.cards[way->card()].lane;
    draws = way->draws();
  }
  return cards;
}

template class Frontier<1>;
template class Frontier<kMostWords>;

}  // namespace dealproof::golf
