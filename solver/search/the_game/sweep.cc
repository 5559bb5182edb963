#include "solver/search/the_game/sweep.h"

#include <algorithm>
#include <deque>
#include <limits>
#include <tuple>
#include <vector>

#include "games/rules/random.h"
#include "solver/search/the_game/layer.h"
#include "solver/search/the_game/stranded.h"

namespace dealproof::the_game {
namespace {

// Most candidates turn out to be dominated, so a layer is chosen from several for each place in it.
constexpr size_t kCandidatesPerPlace = 8;

// How a state was reached from one in the layer before.
struct Link {
  int parent = 0;
  Step step;
};

struct Candidate {
  float merit = 0;
  Link link;
};

// A total order, so that the result does not depend on the library's sort.
struct Better {
  bool operator()(const Candidate& a, const Candidate& b) const {
    if (a.merit != b.merit) return a.merit > b.merit;
    const auto rest = [](const Link& link) {
      return std::tuple(link.parent, link.step.card, +link.step.slot, !link.step.ends_turn);
    };
    return rest(a.link) < rest(b.link);
  }
};

class Sweeper {
 public:
  Sweeper(const StateGraph& graph, const SweepPlan& plan, Guide& guide, Meter& meter)
      : graph_(graph),
        plan_(plan),
        guide_(guide),
        meter_(meter),
        stranded_(graph),
        layer_(graph),
        next_(graph),
        random_(plan.seed) {}

  SweepResult Run() {
    Start();
    for (int move = 0; move < graph_.cards_left() && layer_.size() > 0; ++move) {
      candidates_.clear();
      cutoff_ = std::numeric_limits<float>::lowest();
      for (int index = 0; index < layer_.size() && meter_.Spend(1); ++index) Expand(index, move);
      ChooseNextLayer();
    }
    return {LongestPlayOrder(), !overflowed_ && !meter_.stopped()};
  }

 private:
  void Start() {
    layer_.Reset(2);
    const TurnChoice choice = graph_.StartChoice();
    for (const bool end_turn : {true, false}) {
      if (!(end_turn ? choice.end : choice.stay)) continue;
      graph_.WriteStart(end_turn, layer_.Draft());
      if (!Admit(layer_)) continue;
      links_.push_back({.step = {.ends_turn = end_turn}});
      merits_.push_back(0);
    }
    layer_starts_.push_back(0);
  }

  bool Admit(Layer& layer) {
    if (layer.DraftIsDominated(meter_)) return false;
    if (stranded_.Count(layer.Draft(), meter_) > plan_.most_left) return false;
    layer.KeepDraft();
    return true;
  }

  void Expand(int index, int move) {
    const State state = layer_[index];
    guide_.Visit(state, move, merits_[index], meter_);
    const TurnChoice choice = graph_.ChoiceAfterCard(state);
    const std::span<const int32_t> heights = graph_.Heights(state);
    const std::span<const int32_t> hand = graph_.Hand(state);
    options_.resize(hand.size());
    for (const Twins& twins : graph_.twins()) {
      for (int slot = twins.begin; slot < twins.end; ++slot) {
        if (slot + 1 < twins.end && heights[slot] == heights[slot + 1]) continue;
        size_t count = 0;
        for (const int card : hand) {
          options_[count] = {card, slot};
          count += graph_.Accepts(twins, heights[slot], card);
        }
        const std::span<Option> options(options_.data(), count);
        guide_.Rate(options);
        for (const Option& option : options) Offer(index, option, choice);
        if (!meter_.Exert(std::ssize(hand))) return;
      }
    }
  }

  void Offer(int parent, const Option& option, TurnChoice choice) {
    if (option.merit < cutoff_) return;
    Step step = {option.card, static_cast<uint32_t>(option.slot)};
    if (choice.stay) candidates_.push_back({option.merit, {parent, step}});
    step.ends_turn = true;
    if (choice.end) candidates_.push_back({option.merit, {parent, step}});
    const size_t wanted = kCandidatesPerPlace * plan_.width;
    if (candidates_.size() < 2 * wanted) return;
    std::ranges::nth_element(candidates_, candidates_.begin() + wanted, Better());
    cutoff_ = candidates_[wanted].merit;
    candidates_.resize(wanted);
    overflowed_ = true;
  }

  void ChooseNextLayer() {
    if (meter_.stopped()) candidates_.clear();
    std::ranges::sort(candidates_, Better());
    next_.Reset(static_cast<int>(std::min<size_t>(plan_.width, candidates_.size())));
    merits_.clear();
    const size_t start = links_.size();
    for (const Candidate& candidate : candidates_) {
      if (!meter_.Exert(graph_.size())) break;
      if (next_.size() == plan_.width) {
        overflowed_ = true;
        break;
      }
      graph_.WriteAfter(layer_[candidate.link.parent], candidate.link.step, next_.Draft());
      if (!Admit(next_)) continue;
      links_.push_back(candidate.link);
      merits_.push_back(candidate.merit);
    }
    if (next_.size() > 0) layer_starts_.push_back(start);
    std::swap(layer_, next_);
  }

  TheGamePlayOrder LongestPlayOrder() const {
    std::vector<Step> steps(layer_starts_.size() - 1);
    if (steps.empty()) return {};
    int index = 0;
    for (size_t move = steps.size(); move > 0; --move) {
      const Link& link = links_[layer_starts_[move] + index];
      steps[move - 1] = link.step;
      index = link.parent;
    }
    return graph_.PlayOrderOf(links_[index].step.ends_turn, steps);
  }

  const StateGraph& graph_;
  const SweepPlan& plan_;
  Guide& guide_;
  Meter& meter_;
  StrandedCards stranded_;
  Layer layer_;
  Layer next_;
  Random random_;
  std::vector<float> merits_;  // Of the states in layer_.
  std::deque<Link> links_;     // Of all layers.
  std::vector<size_t> layer_starts_;
  std::vector<Option> options_;
  std::vector<Candidate> candidates_;
  float cutoff_ = 0;
  bool overflowed_ = false;
};

}  // namespace

SweepResult Sweep(const StateGraph& graph, const SweepPlan& plan, Guide& guide, Meter& meter) {
  return Sweeper(graph, plan, guide, meter).Run();
}

int WidestSweep(const StateGraph& graph, size_t memory) {
  const size_t per_place = 2 * Layer::BytesPerState(graph) + graph.cards_left() * sizeof(Link) +
                           4 * kCandidatesPerPlace * sizeof(Candidate);
  return static_cast<int>(std::min<size_t>(memory / per_place, 1 << 26));
}

}  // namespace dealproof::the_game
