// Breadth-first search from both ends of the game, with beams across the gap.
//
// A win passes through the forward and the backward frontier at every depth. The smaller of the two
// advances, until one dies out or they meet; a deal that is lost by its last few cards is refuted
// as fast as one lost by its first. Slack that every line of one frontier has spent is not there
// for the other to spend, which tightens both.
//
// Most wins need no such care. Between layers, ever wider beams set out from each end in turn and
// try to reach the frontier of the other.
#include "solver/search/golf/layered.h"

#include <algorithm>
#include <bit>
#include <span>

#include "games/rules/golf_position.h"
#include "solver/search/golf/frontier.h"

namespace dealproof::golf {
namespace {

// A beam likes to take the cards that block long chains, those that the frontier it heads for has
// not taken, and those that earlier beams were left with.
constexpr int kHeightWeight = 5;
constexpr int kTargetWeight = 28;
constexpr int kFailureWeight = 8;

constexpr size_t kFirstWidth = 4;

// The cards in this order, with the draws that they need.
Line LineOf(const GolfInstance& instance, std::span<const int> cards) {
  Line line = {.cards_left = instance.size() - static_cast<int>(cards.size())};
  line.steps.reserve(instance.card_count());
  int top = instance.foundation_rank();
  int drawn = 0;
  for (const int card : cards) {
    for (; !instance.Fits(instance.rank(card), top); top = instance.stock()[drawn++].rank) {
      line.steps.push_back(kDrawStep);
    }
    line.steps.push_back(card);
    top = instance.rank(card);
  }
  return line;
}

// Adds to each card's weight its share of `most`: the share of the frontier's nodes that have not
// taken the card, by a sample.
void WeighCardsLeft(const Frontier& frontier, int most, CardWeights& weights) {
  constexpr size_t kSample = 16;
  const std::span<const Node> nodes = frontier.nodes();
  const size_t sample = std::min(kSample, nodes.size());
  if (sample == 0) return;
  CardWeights counts = {};
  for (size_t i = 0; i < sample; ++i) {
    for (CardSet left = nodes[i * nodes.size() / sample].left; left != 0; left &= left - 1) {
      ++counts[std::countr_zero(left)];
    }
  }
  const int unit = 256 * most / static_cast<int>(sample);
  for (int card = 0; card < kMostPackedCards; ++card) weights[card] += counts[card] * unit / 256;
}

CardWeights WeightsByHeight(const Direction& direction) {
  CardWeights weights;
  std::ranges::transform(direction.heights, weights.begin(),
                         [](int height) { return height > 0 ? kHeightWeight * (height + 1) : 0; });
  return weights;
}

class WinSearch {
 public:
  WinSearch(const PackedDeal& deal, Workspace& workspace)
      : deal_(deal),
        workspace_(workspace),
        forward_{{deal, deal.forward, workspace}, WeightsByHeight(deal.forward)},
        backward_{{deal, deal.backward, workspace}, WeightsByHeight(deal.backward)} {}

  std::optional<std::vector<int>> Run() {
    size_t width = kFirstWidth;
    size_t expanded = 0;
    for (bool beam_forwards = true; workspace_.limit() == Limit::kNone;) {
      const bool forwards = forward_.frontier.size() <= backward_.frontier.size();
      Frontier& smaller = (forwards ? forward_ : backward_).frontier;
      Frontier& larger = (forwards ? backward_ : forward_).frontier;
      if (smaller.depth() + larger.depth() + 1 == deal_.size) return Cross(smaller, larger);
      if (expanded >= width * deal_.size) {
        if (auto cards = beam_forwards ? Probe(forward_, backward_.frontier, width)
                                       : Probe(backward_, forward_.frontier, width)) {
          return cards;
        }
        width = width * 5 / 2 + 1;
        beam_forwards = !beam_forwards;
      } else {
        expanded += smaller.size();
        if (!smaller.Advance()) break;
        larger.LeaveRoomFor(smaller);
      }
    }
    return std::nullopt;
  }

 private:
  struct Side {
    Frontier frontier;
    CardWeights weights;
  };

  std::optional<std::vector<int>> Probe(Side& side, const Frontier& target, size_t width) {
    Beam beam = {width, side.weights};
    WeighCardsLeft(target, kTargetWeight, beam.weights);
    Frontier probe(deal_, side.frontier.direction(), workspace_, &beam);
    probe.LeaveRoomFor(target);
    std::optional<std::vector<int>> cards = Cross(probe, target);
    if (!cards) WeighCardsLeft(probe, kFailureWeight, side.weights);
    return cards;
  }

  // Advances `from` until it meets `to`, and returns the cards of the win in the order of play.
  std::optional<std::vector<int>> Cross(Frontier& from, const Frontier& to) const {
    while (from.depth() + to.depth() + 1 < deal_.size) {
      if (!from.Advance()) return std::nullopt;
    }
    const std::optional<Frontier::Meeting> meeting = from.Meet(to);
    if (!meeting) return std::nullopt;
    const auto [left, card] = *meeting;
    std::vector<int> cards = from.WayBack(left, card);
    std::ranges::reverse(cards);
    cards.push_back(card);
    const std::vector<int> rest = to.WayBack(deal_.all_cards ^ left ^ Only(card), card);
    cards.insert(cards.end(), rest.begin(), rest.end());
    if (&from.direction() == &deal_.backward) std::ranges::reverse(cards);
    return cards;
  }

  const PackedDeal& deal_;
  Workspace& workspace_;
  Side forward_;
  Side backward_;
};

// A line that may leave cards has no known end to start from, so this runs ever wider beams
// forwards, until one has room for every branch.
std::optional<std::vector<int>> FindLongest(const PackedDeal& deal, Goal goal,
                                            Workspace& workspace) {
  std::optional<std::vector<int>> best;
  Beam beam = {16, WeightsByHeight(deal.forward)};
  for (; workspace.limit() == Limit::kNone; beam.width *= 8) {
    Frontier probe(deal, deal.forward, workspace, &beam);
    probe.RequireSlack(WideLanes::All(kNoSlack - goal.most_left));
    while (probe.depth() < deal.size - goal.enough_left && probe.Advance()) {
    }
    if (const int left = deal.size - probe.depth(); left <= goal.most_left) {
      best = probe.WayBack(probe.nodes().front().left, 0);
      std::ranges::reverse(*best);
      goal.most_left = left - 1;
    }
    if (probe.complete() || goal.most_left < goal.enough_left) break;
  }
  return best;
}

}  // namespace

Finding SearchLayered(const GolfInstance& instance, const Goal& goal, Meter& meter) {
  const PackedDeal deal(instance, goal.draws);
  Workspace workspace(meter);
  const std::optional<std::vector<int>> cards =
      goal.most_left == 0 ? WinSearch(deal, workspace).Run() : FindLongest(deal, goal, workspace);
  return {cards ? std::optional(LineOf(instance, *cards)) : std::nullopt, workspace.limit()};
}

}  // namespace dealproof::golf
