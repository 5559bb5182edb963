// The Game's certificate: an exact sweep in which every end of a turn is spelled out, so that the
// checker needs no argument about open turns.
//
// It has no beam to fill, so it needs no ranking of a whole layer. It builds the next layer one
// family at a time, a family being the states that differ only in their tops, and tries the lowest
// tops first, since those dominate the most.
#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <vector>

#include "solver/certificate/writing.h"
#include "solver/search/the_game/layer.h"
#include "solver/search/the_game/stranded.h"

namespace dealproof::certificate {
namespace {

using the_game::State;
using the_game::StateGraph;
using the_game::Twins;
using Row = std::vector<int32_t>;

class TheGameWriter {
 public:
  TheGameWriter(const TheGameInstance& instance, size_t memory, EffortMeter& meter,
                const CertificateSink& sink)
      : graph_(instance, the_game::TurnEnds::kAll),
        stranded_(graph_),
        memory_(memory),
        meter_(meter),
        output_(Output::kTheGameLayers, sink) {}

  Verdict Run() {
    Keep(graph_.start());
    EndFamily();
    for (int played = 0; played < graph_.cards_left() && !next_.heights.empty(); ++played) {
      layer_ = std::exchange(next_, {});
      if (!meter_.Spend(layer_.begins.back()) || !FindSources(played == 0)) {
        return Verdict::kUndecided;
      }
      for (const auto& [family, sources] : sources_) {
        if (!WriteFamily(family, sources)) return Verdict::kUndecided;
      }
      output_.EndLayer();
    }
    if (!output_.Flush()) return Verdict::kUndecided;
    return next_.heights.empty() ? Verdict::kUnwinnable : Verdict::kWinnable;
  }

 private:
  // The states of a layer, family by family.
  struct States {
    std::vector<Row> families;  // Each as one of its states.
    std::vector<size_t> begins = {0};
    std::vector<int32_t> heights;

    size_t Bytes(const StateGraph& graph) const {
      return families.size() * RowBytes(graph) + 3 * heights.size() * sizeof(int32_t);
    }
  };

  // A card that the states of a family may play, on whichever pile takes it.
  struct Source {
    size_t family;
    int card;
    bool ends_turn;  // Before the card.
  };

  struct Successor {
    int64_t total_height;
    size_t parent;
    int source;
    int slot;

    auto operator<=>(const Successor&) const = default;
  };

  // With what a container spends on it.
  static size_t RowBytes(const StateGraph& graph) { return graph.size() * sizeof(int32_t) + 128; }

  bool FitsMemory() const {
    return layer_.Bytes(graph_) + next_.Bytes(graph_) + sources_.size() * RowBytes(graph_) +
               2 * source_count_ * sizeof(Source) + 3 * successors_.size() * sizeof(Successor) +
               room_ * the_game::Layer::BytesPerState(graph_) <=
           memory_;
  }

  std::span<const int32_t> HeightsOf(size_t parent) const {
    return std::span(layer_.heights).subspan(parent * graph_.piles(), graph_.piles());
  }

  // Files every card that a family may play under the family that it leads to.
  bool FindSources(bool at_start) {
    sources_.clear();
    source_count_ = 0;
    Row before(graph_.size());
    if (at_start) {
      return std::ranges::all_of(graph_.openings(), [&](the_game::Opening opening) {
        graph_.WriteOpening(opening, before.data());
        return AddSources(0, before, opening.ends_turn);
      });
    }
    for (size_t family = 0; family < layer_.families.size(); ++family) {
      before = layer_.families[family];
      const the_game::TurnChoice choice = graph_.ChoiceBeforeCard(before.data());
      if (choice.stay && !AddSources(family, before, false)) return false;
      graph_.EndTurn(before.data());
      if (choice.end && !AddSources(family, before, true)) return false;
    }
    return true;
  }

  bool AddSources(size_t family, const Row& before, bool ends_turn) {
    Row after(before.size());
    for (const int card : graph_.Playable(before.data())) {
      graph_.WriteAfter(before.data(), {card, 0, false}, after.data());
      std::fill(after.end() - graph_.piles(), after.end(), 0);
      sources_[after].push_back({family, card, ends_turn});
      ++source_count_;
      if (!meter_.Exert(graph_.size()) || !FitsMemory()) return false;
    }
    return true;
  }

  bool FindSuccessors(std::span<const Source> sources) {
    successors_.clear();
    for (int source = 0; source < std::ssize(sources); ++source) {
      const auto [family, card, ends_turn] = sources[source];
      for (size_t parent = layer_.begins[family]; parent < layer_.begins[family + 1]; ++parent) {
        const std::span<const int32_t> heights = HeightsOf(parent);
        const int64_t total = std::accumulate(heights.begin(), heights.end(), int64_t{0});
        for (int slot = 0; slot < graph_.piles(); ++slot) {
          const Twins& twins = graph_.TwinsOf(slot);
          if (!graph_.Accepts(twins, heights[slot], card)) continue;
          successors_.push_back(
              {total - heights[slot] + graph_.Height(twins, card), parent, source, slot});
        }
        if (!meter_.Exert(graph_.piles()) || !FitsMemory()) return false;
      }
    }
    std::ranges::sort(successors_);
    return true;
  }

  bool WriteFamily(const Row& family, std::span<const Source> sources) {
    if (!FindSuccessors(sources)) return false;
    if (successors_.size() >= room_) {
      room_ = successors_.size() * 5 / 4 + 1;
      if (!FitsMemory()) return false;
      kept_.emplace(graph_, static_cast<int>(room_));
    }
    kept_->Reset(1);
    for (const auto [total_height, parent, source, slot] : successors_) {
      const auto [from, card, ends_turn] = sources[source];
      int32_t* const state = kept_->Draft();
      std::ranges::copy(HeightsOf(parent),
                        std::copy(family.begin(), family.end() - graph_.piles(), state));
      graph_.SetHeight(state, slot, card);
      if (!meter_.Exert(graph_.size())) return false;
      if (kept_->DraftIsDominated(meter_) || stranded_.Count(state, meter_) > 0) continue;
      kept_->KeepDraft();
      Keep(state);
      const uint64_t placing = uint64_t{1} * (card - 1) * graph_.piles() + slot;
      if (!output_.Position(parent, 2 * placing + (ends_turn ? 1 : 0))) return false;
    }
    EndFamily();
    return FitsMemory();
  }

  void Keep(State state) {
    if (next_.families.size() < next_.begins.size()) {
      next_.families.emplace_back(state, state + graph_.size());
    }
    const std::span<const int32_t> heights = graph_.Heights(state);
    next_.heights.insert(next_.heights.end(), heights.begin(), heights.end());
  }

  void EndFamily() {
    if (next_.families.size() < next_.begins.size()) return;
    next_.begins.push_back(next_.heights.size() / graph_.piles());
  }

  StateGraph graph_;
  the_game::StrandedCards stranded_;
  size_t memory_;
  EffortMeter& meter_;
  Output output_;
  States layer_;
  States next_;
  std::map<Row, std::vector<Source>> sources_;  // By the family that they lead to, without tops.
  size_t source_count_ = 0;
  std::vector<Successor> successors_;    // Of one family.
  std::optional<the_game::Layer> kept_;  // Those of them that are listed.
  size_t room_ = 0;                      // Of kept_.
};

}  // namespace

Verdict Write(const TheGameInstance& instance, size_t memory, EffortMeter& meter,
              const CertificateSink& sink) {
  return TheGameWriter(instance, memory, meter, sink).Run();
}

}  // namespace dealproof::certificate
