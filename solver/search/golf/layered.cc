// Breadth-first search from both ends of the game, with beams across the gap.
//
// A win passes through the forward and the backward frontier at every depth. The smaller of the two
// advances, until one dies out or they meet; a deal that is lost by its last few cards is refuted
// as fast as one lost by its first. What every line of one frontier has spent is not there for the
// other to spend, which tightens both.
//
// Most wins need no such care. Between layers, ever wider beams set out from each end in turn and
// try to reach the frontier of the other.
#include "solver/search/golf/layered.h"

#include <algorithm>

#include "solver/fault.h"
#include "solver/search/golf/frontier.h"

namespace dealproof::golf {
namespace {

// A beam so narrow costs little, and wins an easy deal at once.
constexpr size_t kFreeWidth = 5;
constexpr size_t kFirstWidthToScore = 16;
constexpr size_t kWiderThanAnyLayer = size_t{1} << 32;

template <int kWords>
class WinSearch {
 public:
  WinSearch(const GolfInstance& instance, const PackedDeal<kWords>& deal, const Goal& /*goal*/,
            Beams beams, Workspace& workspace)
      : deal_(deal),
        workspace_(workspace),
        taste_(TasteFor(instance)),
        width_(beams == Beams::kOn ? taste_.first_width : kWiderThanAnyLayer),
        forward_{{deal, deal.forward, workspace}, FirstWeights(instance, deal, deal.forward)},
        backward_{{deal, deal.backward, workspace}, FirstWeights(instance, deal, deal.backward)} {}

  std::optional<std::vector<int>> Run() {
    while (!workspace_.out_of_memory && workspace_.meter.PassesPausePoint()) {
      Ensure(forward_.frontier.complete() && backward_.frontier.complete(),
             "the two frontiers of a proof drop no branch for want of width");
      const bool forwards = forward_.frontier.size() <= backward_.frontier.size();
      Frontier<kWords>& smaller = (forwards ? forward_ : backward_).frontier;
      Frontier<kWords>& larger = (forwards ? backward_ : forward_).frontier;
      if (smaller.depth() + larger.depth() + 1 == deal_.size) return Cross(smaller, larger);
      if (taste_.lead * smaller.size() >= (width_ - kFreeWidth) * deal_.size) {
        if (auto cards = beam_forwards_ ? Probe(forward_, backward_) : Probe(backward_, forward_)) {
          return cards;
        }
        width_ = width_ * 5 / 2 + 1;
        beam_forwards_ = !beam_forwards_;
      } else {
        if (!smaller.Advance()) break;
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

  std::optional<std::vector<int>> Probe(Side& from, Side& to) {
    Beam beam = {taste_, width_, from.weights};
    AddShares(SharesLeft(to.frontier.tableaus(), deal_.size), taste_.target, beam.weights);
    Frontier<kWords> probe(deal_, from.frontier.direction(), workspace_, &beam);
    probe.LeaveRoomFor(to.frontier);
    if (auto cards = Cross(probe, to.frontier)) return cards;
    const std::vector<int> stuck = SharesLeft(probe.tableaus(), deal_.size);
    AddShares(stuck, taste_.failure, from.weights);
    AddShares(stuck, taste_.other_failure, to.weights);
    return std::nullopt;
  }

  // Advances `from` until it meets `to`, and returns the cards of the win in the order of play.
  std::optional<std::vector<int>> Cross(Frontier<kWords>& from, const Frontier<kWords>& to) const {
    while (from.depth() + to.depth() + 1 < deal_.size) {
      if (!from.Advance()) return std::nullopt;
    }
    const auto meeting = from.Meet(to);
    if (!meeting) return std::nullopt;
    const auto [node, card, other_node] = *meeting;
    std::vector<int> cards = from.WayBack(node, card);
    std::ranges::reverse(cards);
    cards.push_back(card);
    const std::vector<int> rest = to.WayBack(other_node, card);
    cards.insert(cards.end(), rest.begin(), rest.end());
    if (&from.direction() == &deal_.backward) std::ranges::reverse(cards);
    return cards;
  }

  const PackedDeal<kWords>& deal_;
  Workspace& workspace_;
  const Taste& taste_;
  size_t width_;  // Of the next beam.
  bool beam_forwards_ = true;
  Side forward_;
  Side backward_;
};

// A line that may leave cards has no known end to start from, so this runs ever wider beams
// forwards, until one has room for every branch.
template <int kWords>
class LongestSearch {
 public:
  LongestSearch(const GolfInstance& instance, const PackedDeal<kWords>& deal, const Goal& goal,
                Beams beams, Workspace& workspace)
      : deal_(deal),
        goal_(goal),
        workspace_(workspace),
        beam_{TasteFor(instance), beams == Beams::kOn ? kFirstWidthToScore : kWiderThanAnyLayer,
              FirstWeights(instance, deal, deal.forward)} {}

  std::optional<std::vector<int>> Run() {
    for (; workspace_.limit() == Limit::kNone; beam_.width *= 8, probe_.reset()) {
      if (!probe_) {
        probe_.emplace(deal_, deal_.forward, workspace_, &beam_);
        probe_->RequireSlack(Slack<kWords>::All(std::max(0, kNoSlack - goal_.most_left)));
      }
      while (probe_->depth() < deal_.size - goal_.enough_left &&
             workspace_.meter.PassesPausePoint() && probe_->Advance()) {
      }
      if (workspace_.meter.paused()) break;
      if (const int left = deal_.size - probe_->depth(); left <= goal_.most_left) {
        best_ = probe_->WayBack(0, 0);
        std::ranges::reverse(*best_);
        goal_.most_left = left - 1;
      }
      if (probe_->complete() || goal_.most_left < goal_.enough_left) break;
    }
    return best_;
  }

 private:
  const PackedDeal<kWords>& deal_;
  Goal goal_;
  Workspace& workspace_;
  Beam beam_;
  std::optional<Frontier<kWords>> probe_;
  std::optional<std::vector<int>> best_;
};

template <template <int> typename Search, int kWords>
class Layered final : public Pursuit {
 public:
  Layered(const GolfInstance& instance, const Goal& goal, NodeMeter& meter, Beams beams,
          size_t memory, const SpareCore& spare_core)
      : instance_(instance),
        deal_(instance, goal.draws),
        workspace_(meter, memory, spare_core),
        search_(instance, deal_, goal, beams, workspace_) {}

  Finding Continue() override {
    const std::optional<std::vector<int>> cards = search_.Run();
    return {cards ? std::optional(LineOf(instance_, *cards)) : std::nullopt, workspace_.limit()};
  }

 private:
  const GolfInstance& instance_;
  PackedDeal<kWords> deal_;
  Workspace workspace_;
  Search<kWords> search_;
};

template <int kWords>
std::unique_ptr<Pursuit> StartPacked(const GolfInstance& instance, const Goal& goal,
                                     NodeMeter& meter, Beams beams, const SpareCore& spare_core) {
  const size_t table_bytes = PackedDeal<kWords>::Bytes(instance, goal.draws);
  if (table_bytes > meter.budget().memory) return nullptr;
  const size_t memory = meter.budget().memory - table_bytes;
  if (goal.most_left == 0) {
    return std::make_unique<Layered<WinSearch, kWords>>(instance, goal, meter, beams, memory,
                                                        spare_core);
  }
  return std::make_unique<Layered<LongestSearch, kWords>>(instance, goal, meter, beams, memory,
                                                          spare_core);
}

}  // namespace

std::unique_ptr<Pursuit> StartLayered(const GolfInstance& instance, const Goal& goal,
                                      NodeMeter& meter, int words, Beams beams,
                                      const SpareCore& spare_core) {
  return words == 1 ? StartPacked<1>(instance, goal, meter, beams, spare_core)
                    : StartPacked<kMostWords>(instance, goal, meter, beams, spare_core);
}

}  // namespace dealproof::golf
