// In its plain form, merging is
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
// Numbering the children first spares the `if`, and tells how much memory they need.
#include "solver/search/golf/merging.h"

namespace dealproof::golf {
namespace {

// A child's tableau, slack and weight are the same by every branch, so each of them writes those.
template <int kWords, typename Instructions>
void Merge(const Merging<kWords>& task, std::span<const Branch> group,
           const Layer<kWords> children) {
  using Draws = RankLanes<kWords, Instructions>;
  const Layer<kWords> parents = task.parents;
  const auto* const cards = task.direction.cards.data();
  const RankLanes<kWords>* const draws_after = task.direction.draws_after.data();
  const int* const weights = task.beam ? task.beam->weights.data() : nullptr;
  for (const Branch branch : group) {
    const size_t parent = branch.parent();
    const size_t child = branch.child();
    const auto& facts = cards[branch.card()];
    const Draws next_draws =
        Draws::Load(&draws_after[task.direction.Row(branch.draws(), facts.lane)]);
    const Draws child_draws = Min(next_draws, Draws::Load(&children.draws[child]));
    const CardSet<kWords> left = parents.left[parent] ^ facts.only;
    if constexpr (Layer<kWords>::kKeepsSlack) {
      children.slack[child] = parents.slack[parent] + facts.removal_slack;
    }
    if (weights) children.weight[child] = parents.weight[parent] + weights[branch.card()];
    child_draws.Store(&children.draws[child]);
    children.left[child] = left;
  }
}

}  // namespace

template <int kWords>
size_t Merging<kWords>::NumberChildren(std::span<Branch> group, std::byte* scratch) const {
  Cutter cutter(scratch);
  auto* const left = cutter.Cut<CardSet<kWords>>(group.size());
  for (size_t i = 0; i < group.size(); ++i) left[i] = Leaves(group[i]);
  TableauIndex<kWords> index(group.size(), cutter);
  for (size_t i = 0; i < group.size(); ++i) group[i].set_child(index.Number(left[i]));
  return index.size();
}

template <int kWords>
void Merging<kWords>::MakeChildren(std::span<Branch> group, size_t first, size_t count,
                                   const Layer<kWords>& children) const {
  std::fill_n(children.draws + first, count, RankLanes<kWords>::All(UINT8_MAX));
  if (first > 0) {
    for (Branch& branch : group) branch.set_child(first + branch.child());
  }
  WithBestInstructions([&]<typename Instructions>(Instructions) {
    Merge<kWords, Instructions>(*this, group, children);
  });
}

template struct Merging<1>;
template struct Merging<kMostWords>;

}  // namespace dealproof::golf
