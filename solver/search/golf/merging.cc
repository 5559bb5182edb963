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
// To spare the `if`, a new child takes the minimum with the spare node at kNoNode, whose draws are
// as many as can be. Read as unsigned, kNoNode is the greatest number, so the child's is the lesser
// of the one found and the first unused one. A child's tableau, slack and weight are the same by
// every branch, so each of them writes those.
#include "solver/search/golf/merging.h"

#include <utility>

namespace dealproof::golf {
namespace {

// The two ways to find a branch's child so far, which is kNoNode if the branch is its first.
template <int kWords>
struct ByIndex {
  TableauIndex<kWords> index;

  size_t Home(const CardSet<kWords>& left) const { return index.Home(left); }
  ptrdiff_t Find(Branch /*branch*/, CardSet<kWords> left, size_t home, size_t fresh) const {
    return index.Enter(left, home, fresh);
  }
};

template <int kWords>
struct ByNumber {
  size_t first;

  size_t Home(const CardSet<kWords>& /*left*/) const { return 0; }
  ptrdiff_t Find(Branch branch, CardSet<kWords> /*left*/, size_t /*home*/, size_t fresh) const {
    const size_t child = first + branch.child();
    return static_cast<ptrdiff_t>(child) | -static_cast<ptrdiff_t>(child == fresh);
  }
};

// Returns the first number that is still unused. Each tableau is hashed a turn ahead, since some
// processors let no load pass a store whose address is not yet known.
template <int kWords, typename Instructions, bool kBeam, typename Finder>
DEALPROOF_INNER size_t MergeWith(const Merging<kWords>& task, std::span<const Branch> branches,
                                 const Finder finder, size_t fresh, const Layer<kWords> children,
                                 Branch* out) {
  using Draws = RankLanes<kWords, Instructions>;
  const Layer<kWords> parents = task.parents;
  const auto* const cards = task.direction.cards.data();
  const RankLanes<kWords>* const draws_after = task.direction.draws_after.data();
  const int* const weights = kBeam ? task.beam->weights.data() : nullptr;
  CardSet<kWords> next_left = task.Leaves(branches.front());
  size_t next_home = finder.Home(next_left);
  for (size_t i = 0; i < branches.size(); ++i) {
    Branch branch = branches[i];
    const Branch next = branches[std::min(i + 1, branches.size() - 1)];
    const CardSet<kWords> left =
        std::exchange(next_left, parents.left[next.parent()] ^ cards[next.card()].only);
    const size_t home = std::exchange(next_home, finder.Home(next_left));

    const ptrdiff_t found = finder.Find(branch, left, home, fresh);
    const size_t child = std::min<size_t>(found, fresh);
    fresh += found == kNoNode;
    const auto& facts = cards[branch.card()];
    const size_t row = task.direction.Row(branch.draws(), facts.lane);
    const Draws draws = Min(Draws::Load(&draws_after[row]), Draws::Load(&children.draws[found]));
    const int weight = kBeam ? parents.weight[branch.parent()] + weights[branch.card()] : 0;
    if constexpr (Layer<kWords>::kKeepsSlack) {
      children.slack[child] = parents.slack[branch.parent()] + facts.removal_slack;
    }
    if constexpr (kBeam) children.weight[child] = weight;
    draws.Store(&children.draws[child]);
    children.left[child] = left;
    branch.set_child(child);
    out[i] = branch;
  }
  return fresh;
}

template <int kWords, typename Finder>
size_t Merge(const Merging<kWords>& task, std::span<const Branch> branches, const Finder& finder,
             size_t fresh, const Layer<kWords>& children, Branch* out) {
  if (branches.empty()) return fresh;
  return WithBestInstructions([&]<typename Instructions>(Instructions) {
    return task.beam
               ? MergeWith<kWords, Instructions, true>(task, branches, finder, fresh, children, out)
               : MergeWith<kWords, Instructions, false>(task, branches, finder, fresh, children,
                                                        out);
  });
}

}  // namespace

template <int kWords>
size_t Merging<kWords>::MergeAll(std::span<const Branch> branches, const Layer<kWords>& children,
                                 std::byte* scratch, Branch* out) const {
  const ByIndex<kWords> finder = {{children.left, branches.size(), Cutter(scratch)}};
  return Merge(*this, branches, finder, 0, children, out);
}

template <int kWords>
size_t Merging<kWords>::NumberChildren(std::span<Branch> group, std::byte* scratch) const {
  Cutter cutter(scratch);
  auto* const left = cutter.Cut<CardSet<kWords>>(group.size());
  for (size_t i = 0; i < group.size(); ++i) left[i] = Leaves(group[i]);
  auto* const tableaus = cutter.Cut<CardSet<kWords>>(group.size() + 1) + 1;
  const TableauIndex<kWords> index(tableaus, group.size(), cutter);
  size_t fresh = 0;
  for (size_t i = 0; i < group.size(); ++i) {
    const CardSet<kWords> tableau = left[i];
    const ptrdiff_t found = index.Enter(tableau, index.Home(tableau), fresh);
    group[i].set_child(std::min<size_t>(found, fresh));
    tableaus[fresh] = tableau;
    fresh += found == kNoNode;
  }
  return fresh;
}

template <int kWords>
void Merging<kWords>::MakeChildren(std::span<Branch> group, size_t first,
                                   const Layer<kWords>& children) const {
  Merge(*this, group, ByNumber<kWords>{first}, first, children, group.data());
}

template struct Merging<1>;
template struct Merging<kMostWords>;

}  // namespace dealproof::golf
