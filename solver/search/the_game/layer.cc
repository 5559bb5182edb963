#include "solver/search/the_game/layer.h"

#include <algorithm>
#include <bit>

namespace dealproof::the_game {
namespace {

constexpr int kSketchBits = 7;
constexpr int kSketchedPiles = 4;

// Whether each byte of `sketch` is at most that of `limit` or equal to that of `same`. A byte's
// eighth bit survives a subtraction just when that does not borrow.
bool EachAtMostOrSame(uint32_t sketch, uint32_t limit, uint32_t same) {
  constexpr uint32_t kEighthBits = 0x80808080;
  constexpr uint32_t kOnes = 0x01010101;
  const uint32_t at_most = (limit | kEighthBits) - sketch;
  const uint32_t differs = ((sketch ^ same) | kEighthBits) - kOnes;
  return (~at_most & differs & kEighthBits) == 0;
}

}  // namespace

Layer::Layer(const StateGraph& graph, int capacity)
    : graph_(&graph),
      row_size_(graph.size()),
      sketch_shift_(std::max<int>(std::bit_width<uint32_t>(graph.cards()), kSketchBits) -
                    kSketchBits),
      sketch_is_whole_(sketch_shift_ == 0 && graph.piles() <= kSketchedPiles &&
                       !graph.has_graph_pile()),
      rows_(std::make_unique_for_overwrite<int32_t[]>(capacity * row_size_)),
      blocks_(std::make_unique_for_overwrite<Block[]>(capacity)),
      lowest_taken_(graph.piles()) {}

size_t Layer::BytesPerState(const StateGraph& graph) {
  return graph.size() * sizeof(int32_t) + sizeof(Block) + 4 * sizeof(Family);
}

void Layer::Reset(int expected) {
  size_ = 0;
  block_count_ = 0;
  families_.assign(std::bit_ceil<size_t>(2 * expected), {});
}

Layer::Family& Layer::FamilyOfDraft() {
  const State draft = Draft();
  const uint32_t hash = graph_->HashOfKey(draft);
  for (size_t at = hash;; ++at) {
    Family& family = families_[at & (families_.size() - 1)];
    if (family.newest_block == kNone) {
      family.hash = hash;
      return family;
    }
    if (family.hash == hash && graph_->SameKey(draft, (*this)[family.founder])) {
      return family;
    }
  }
}

// For each pile, a height such that any lower top takes all that this one does.
void Layer::FindLowestTaken(State state, EffortMeter& meter) {
  int64_t passed = 0;
  const std::span<const int32_t> heights = graph_->Heights(state);
  for (const Twins& twins : graph_->twins()) {
    for (int slot = twins.begin; slot < twins.end; ++slot) {
      int lowest = heights[slot];
      if (twins.kind == PileKind::kGraph) {
        lowest = 0;
      } else if (graph_->CanJump(state, twins, lowest)) {
        lowest -= twins.jump;
      } else {
        do {
          ++lowest;
        } while (lowest <= graph_->cards() &&
                 !graph_->Unplayed(state, graph_->Height(twins, lowest)));
        passed += lowest - heights[slot];
      }
      lowest_taken_[slot] = lowest;
    }
  }
  meter.Exert(passed);
}

Layer::Sketch Layer::SketchOf(std::span<const int32_t> heights, int less) const {
  Sketch sketch = 0;
  for (const int height : heights.first(std::min(graph_->piles(), kSketchedPiles))) {
    sketch = sketch << 8 | std::max(0, height - less) >> sketch_shift_;
  }
  return sketch;
}

bool Layer::TakesAllThatDraftTakes(State other) const {
  const std::span<const int32_t> heights = graph_->Heights((*this)[size_]);
  const std::span<const int32_t> others = graph_->Heights(other);
  for (size_t slot = 0; slot < heights.size(); ++slot) {
    if (others[slot] >= lowest_taken_[slot] && others[slot] != heights[slot]) return false;
  }
  return true;
}

bool Layer::DraftIsDominated(EffortMeter& meter) {
  draft_family_ = &FamilyOfDraft();
  if (draft_family_->newest_block == kNone) return false;
  FindLowestTaken(Draft(), meter);
  const Sketch limit = SketchOf(lowest_taken_, 1);
  const Sketch same = SketchOf(graph_->Heights(Draft()));
  const OpenTurns::Counts counts = graph_->TurnCounts(Draft());
  for (int at = draft_family_->newest_block; at != kNone; at = blocks_[at].older) {
    const Block& block = blocks_[at];
    for (int i = 0; i < block.size; ++i) {
      if (EachAtMostOrSame(block.sketches[i], limit, same) &&
          OpenTurns::Include(block.turn_counts[i], counts) &&
          (sketch_is_whole_ || TakesAllThatDraftTakes((*this)[block.members[i]]))) {
        return true;
      }
    }
    meter.Exert(graph_->piles());
  }
  return false;
}

void Layer::KeepDraft() {
  int& newest = draft_family_->newest_block;
  if (newest == kNone) draft_family_->founder = size_;
  if (newest == kNone || blocks_[newest].size == Block::kSize) {
    blocks_[block_count_] = {.size = 0, .older = newest};
    newest = block_count_++;
  }
  Block& block = blocks_[newest];
  block.sketches[block.size] = SketchOf(graph_->Heights(Draft()));
  block.turn_counts[block.size] = graph_->TurnCounts(Draft());
  block.members[block.size++] = size_++;
}

}  // namespace dealproof::the_game
