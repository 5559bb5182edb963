#include "solver/search/the_game/sweep.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "solver/fault.h"
#include "solver/search/the_game/candidates.h"
#include "solver/search/the_game/layer.h"
#include "solver/search/the_game/stranded.h"
#include "solver/search/the_game/trail.h"

namespace dealproof::the_game {
namespace {

// Most candidates turn out to be dominated, so a layer is chosen from many for each place in it.
constexpr size_t kCandidatesPerPlace = 16;
// The trail has at least this room, unless there are fewer layers.
constexpr int kLinksPerPlace = 16;

// However narrow a sweep is, it has room for every opening and for one state's usual candidates.
int SparePlaces(const StateGraph& graph) {
  return std::max(3, static_cast<int>(graph.openings().size()));
}

// All but the trail. The last term is for a layer's merits and links while they are being moved.
size_t BytesPerPlace(const StateGraph& graph) {
  return 2 * Layer::BytesPerState(graph) + kCandidatesPerPlace * Candidates::kBytesEach +
         5 * sizeof(Link);
}

class Sweeper final : public Sweep {
 public:
  Sweeper(const StateGraph& graph, const SweepPlan& plan, Guide& guide, EffortMeter& meter)
      : graph_(graph),
        plan_(plan),
        guide_(guide),
        meter_(meter),
        stranded_(graph),
        layer_(graph, plan.width + SparePlaces(graph)),
        next_(graph, plan.width + SparePlaces(graph)),
        candidates_(kCandidatesPerPlace * (plan.width + SparePlaces(graph)), meter),
        trail_((plan.memory - BytesPerPlace(graph) * (plan.width + SparePlaces(graph))) /
               sizeof(Link)),
        top_merits_(graph.piles()) {
    ChooseFirstLayer();
  }

  SweepResult Continue() override {
    for (; move_ < graph_.cards_left() && layer_.size() > 0 && meter_.PassesPausePoint(); ++move_) {
      candidates_.Clear();
      for (int index = 0; index < layer_.size() && meter_.Spend(1); ++index) Expand(index);
      if (meter_.stopped()) break;
      ChooseNextLayer();
    }
    return {trail_.PathToBest(), !overflowed_ && !candidates_.ever_dropped() && !meter_.stopped()};
  }

 private:
  void ChooseFirstLayer() {
    BeginLayer(static_cast<int>(graph_.openings().size()));
    for (const Opening opening : graph_.openings()) {
      graph_.WriteOpening(opening, next_.Draft());
      Consider({.link = {.step = {.ends_turn = opening.ends_turn}}});
    }
    EndLayer();
  }

  void Expand(int index) {
    const State state = layer_[index];
    const TurnChoice choice = graph_.ChoiceAfterCard(state);
    const std::span<const int32_t> heights = graph_.Heights(state);
    const std::span<const int32_t> cards = graph_.Playable(state);
    card_merits_.resize(cards.size());
    guide_.RateTops(state, move_, merits_[index], top_merits_, meter_);
    for (const Twins& twins : graph_.twins()) {
      guide_.RateCards(twins, cards, card_merits_);
      for (int slot = twins.begin; slot < twins.end; ++slot) {
        if (slot + 1 < twins.end && heights[slot] == heights[slot + 1]) continue;
        for (size_t i = 0; i < cards.size(); ++i) {
          if (!graph_.Accepts(twins, heights[slot], cards[i])) continue;
          const Step step = {cards[i], static_cast<uint32_t>(slot), false};
          Offer({top_merits_[slot] + card_merits_[i], {index, step}}, choice);
        }
        if (!meter_.Exert(std::ssize(cards))) return;
      }
    }
  }

  // Where the turn may end or go on, ending it is offered first, and so wins the tie.
  void Offer(Candidate candidate, TurnChoice choice) {
    if (choice.end) {
      Candidate ended = candidate;
      ended.link.step.ends_turn = true;
      candidates_.Offer(ended);
    }
    if (choice.stay) candidates_.Offer(candidate);
  }

  void ChooseNextLayer() {
    BeginLayer(static_cast<int>(std::min<size_t>(plan_.width, candidates_.size())));
    candidates_.Rank();
    for (auto best = candidates_.NextBest(); !best.empty(); best = candidates_.NextBest()) {
      if (!TryAll(best)) break;
    }
    EndLayer();
  }

  // Returns whether further candidates should be tried.
  bool TryAll(std::span<const Candidate> candidates) {
    constexpr size_t kFetchAhead = 4;
    for (size_t i = 0; i < candidates.size(); ++i) {
      if (next_.size() == plan_.width) {
        overflowed_ = true;
        return false;
      }
      if (i + kFetchAhead < candidates.size()) {
        const State soon = layer_[candidates[i + kFetchAhead].link.parent];
        __builtin_prefetch(soon);
        __builtin_prefetch(soon + graph_.size() - 1);
      }
      const Link& link = candidates[i].link;
      graph_.WriteAfter(layer_[link.parent], link.step, next_.Draft());
      Consider(candidates[i]);
      if (!meter_.Exert(graph_.size())) return false;
    }
    return true;
  }

  void Consider(const Candidate& drafted) {
    if (next_.DraftIsDominated(meter_)) return;
    if (stranded_.Count(next_.Draft(), meter_) > plan_.most_left) return;
    next_.KeepDraft();
    next_links_.push_back(drafted.link);
    merits_.push_back(drafted.merit);
  }

  void BeginLayer(int most_states) {
    next_.Reset(most_states);
    next_links_.clear();
    merits_.clear();
  }

  void EndLayer() {
    if (!next_links_.empty() && !trail_.Add(next_links_, meter_)) {
      overflowed_ = true;
      next_.Reset(0);
    }
    std::swap(layer_, next_);
  }

  const StateGraph& graph_;
  SweepPlan plan_;
  Guide& guide_;
  EffortMeter& meter_;
  StrandedCards stranded_;
  Layer layer_;
  Layer next_;
  Candidates candidates_;
  Trail trail_;
  std::vector<float> merits_;  // Of the newest layer's states.
  std::vector<Link> next_links_;
  std::vector<float> top_merits_;
  std::vector<float> card_merits_;
  int move_ = 0;
  bool overflowed_ = false;
};

}  // namespace

std::unique_ptr<Sweep> StartSweep(const StateGraph& graph, const SweepPlan& plan, Guide& guide,
                                  EffortMeter& meter) {
  Ensure(plan.width <= WidestSweep(graph, plan.memory), "a sweep fits its memory");
  return std::make_unique<Sweeper>(graph, plan, guide, meter);
}

int WidestSweep(const StateGraph& graph, size_t memory) {
  constexpr size_t kMostPlaces = 1 << 26;  // So that candidates can be counted in 32 bits.
  const size_t per_place =
      BytesPerPlace(graph) + std::min(graph.cards_left() + 1, kLinksPerPlace) * sizeof(Link);
  return std::max(0,
                  static_cast<int>(std::min(memory / per_place, kMostPlaces)) - SparePlaces(graph));
}

}  // namespace dealproof::the_game
