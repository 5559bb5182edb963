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
#include <array>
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
template <int kWords>
void WeighCardsLeft(const Frontier<kWords>& frontier, int most, std::vector<int>& weights) {
  constexpr size_t kSample = 16;
  const size_t sample = std::min(kSample, frontier.size());
  if (sample == 0) return;
  std::array<int, CardSet<kWords>::kMostCards> counts = {};
  for (size_t i = 0; i < sample; ++i) {
    frontier.nodes()[i * frontier.size() / sample].left.ForEach(
        [&](size_t card) { ++counts[card]; });
  }
  const int unit = 256 * most / static_cast<int>(sample);
  for (size_t card = 0; card < weights.size(); ++card) weights[card] += counts[card] * unit / 256;
}

template <int kWords>
std::vector<int> WeightsByHeight(const Direction<kWords>& direction) {
  std::vector<int> weights(direction.cards.size());
  std::ranges::transform(direction.cards, weights.begin(), [](const auto& card) {
    return card.height > 0 ? kHeightWeight * (card.height + 1) : 0;
  });
  return weights;
}

template <int kWords>
class WinSearch {
 public:
  WinSearch(const PackedDeal<kWords>& deal, Workspace& workspace)
      : deal_(deal),
        workspace_(workspace),
        forward_{{deal, deal.forward, workspace}, WeightsByHeight(deal.forward)},
        backward_{{deal, deal.backward, workspace}, WeightsByHeight(deal.backward)} {}

  std::optional<std::vector<int>> Run() {
    size_t width = kFirstWidth;
    size_t made = 0;
    for (bool beam_forwards = true; workspace_.limit() == Limit::kNone;) {
      const bool forwards = forward_.frontier.size() <= backward_.frontier.size();
      Frontier<kWords>& smaller = (forwards ? forward_ : backward_).frontier;
      Frontier<kWords>& larger = (forwards ? backward_ : forward_).frontier;
      if (smaller.depth() + larger.depth() + 1 == deal_.size) return Cross(smaller, larger);
      if (made >= width * deal_.size) {
        if (auto cards = beam_forwards ? Probe(forward_, backward_.frontier, width)
                                       : Probe(backward_, forward_.frontier, width)) {
          return cards;
        }
        width = width * 5 / 2 + 1;
        beam_forwards = !beam_forwards;
      } else {
        if (!smaller.Advance()) break;
        made += smaller.size();
        larger.LeaveRoomFor(smaller);
      }
    }
    return std::nullopt;
  }

 private:
  struct Side {
    Frontier<kWords> frontier;
    std::vector<int> weights;
  };

  std::optional<std::vector<int>> Probe(Side& side, const Frontier<kWords>& target, size_t width) {
    Beam beam = {width, side.weights};
    WeighCardsLeft(target, kTargetWeight, beam.weights);
    Frontier<kWords> probe(deal_, side.frontier.direction(), workspace_, &beam);
    probe.LeaveRoomFor(target);
    std::optional<std::vector<int>> cards = Cross(probe, target);
    if (!cards) WeighCardsLeft(probe, kFailureWeight, side.weights);
    return cards;
  }

  // Advances `from` until it meets `to`, and returns the cards of the win in the order of play.
  std::optional<std::vector<int>> Cross(Frontier<kWords>& from, const Frontier<kWords>& to) const {
    while (from.depth() + to.depth() + 1 < deal_.size) {
      if (!from.Advance()) return std::nullopt;
    }
    const auto meeting = from.Meet(to);
    if (!meeting) return std::nullopt;
    const auto [left, card] = *meeting;
    std::vector<int> cards = from.WayBack(left, card);
    std::ranges::reverse(cards);
    cards.push_back(card);
    const std::vector<int> rest =
        to.WayBack(deal_.all_cards ^ left ^ deal_.forward.cards[card].only, card);
    cards.insert(cards.end(), rest.begin(), rest.end());
    if (&from.direction() == &deal_.backward) std::ranges::reverse(cards);
    return cards;
  }

  const PackedDeal<kWords>& deal_;
  Workspace& workspace_;
  Side forward_;
  Side backward_;
};

// A line that may leave cards has no known end to start from, so this runs ever wider beams
// forwards, until one has room for every branch.
template <int kWords>
std::optional<std::vector<int>> FindLongest(const PackedDeal<kWords>& deal, Goal goal,
                                            Workspace& workspace) {
  std::optional<std::vector<int>> best;
  Beam beam = {16, WeightsByHeight(deal.forward)};
  for (; workspace.limit() == Limit::kNone; beam.width *= 8) {
    Frontier<kWords> probe(deal, deal.forward, workspace, &beam);
    probe.RequireSlack(Slack<kWords>::All(std::max(0, kNoSlack - goal.most_left)));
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

template <int kWords>
Finding SearchPacked(const GolfInstance& instance, const Goal& goal, Meter& meter) {
  const size_t table_bytes = PackedDeal<kWords>::Bytes(instance, goal.draws);
  if (table_bytes > meter.budget().memory) return {.limit = Limit::kMemory};
  const PackedDeal<kWords> deal(instance, goal.draws);
  Workspace workspace(meter, meter.budget().memory - table_bytes);
  const std::optional<std::vector<int>> cards =
      goal.most_left == 0 ? WinSearch(deal, workspace).Run() : FindLongest(deal, goal, workspace);
  return {cards ? std::optional(LineOf(instance, *cards)) : std::nullopt, workspace.limit()};
}

}  // namespace

Finding SearchLayered(const GolfInstance& instance, const Goal& goal, Meter& meter, int words) {
  return words == 1 ? SearchPacked<1>(instance, goal, meter)
                    : SearchPacked<kMostWords>(instance, goal, meter);
}

}  // namespace dealproof::golf
