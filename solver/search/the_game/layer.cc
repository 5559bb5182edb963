#include "solver/search/the_game/layer.h"

#include <algorithm>
#include <bit>

namespace dealproof::the_game {

Layer::Layer(const StateGraph& graph)
    : graph_(&graph), row_size_(graph.size()), lowest_taken_(graph.piles()) {}

size_t Layer::BytesPerState(const StateGraph& graph) {
  return (graph.size() + 1) * sizeof(int32_t) + 4 * sizeof(Family);
}

void Layer::Reset(int capacity) {
  size_ = 0;
  const size_t states = capacity + 1;
  if (next_in_family_.size() < states) {
    rows_ = std::vector<int32_t>();
    rows_.resize(states * row_size_);
    next_in_family_ = std::vector<int>(states);
  }
  families_.assign(std::bit_ceil(states + states / 2), {});
}

Layer::Family& Layer::FamilyOfDraft() {
  const State draft = Draft();
  const int key_size = graph_->key_size();
  uint64_t mixed = 0;
  for (int i = 0; i < key_size; ++i) mixed = std::rotl(mixed, 13) + draft[i];
  mixed = (mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15;
  const auto hash = static_cast<uint32_t>(mixed >> 32);
  for (size_t at = hash;; ++at) {
    Family& family = families_[at & (families_.size() - 1)];
    if (family.first == kNone) {
      family.hash = hash;
      return family;
    }
    if (family.hash == hash && std::equal(draft, draft + key_size, (*this)[family.first])) {
      return family;
    }
  }
}

// For each pile, a height such that any lower top takes all that this one does.
void Layer::FindLowestTaken(State state) {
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
      }
      lowest_taken_[slot] = lowest;
    }
  }
}

bool Layer::DraftIsDominated(Meter& meter) {
  draft_family_ = &FamilyOfDraft();
  if (draft_family_->first == kNone) return false;
  FindLowestTaken(Draft());
  const std::span<const int32_t> heights = graph_->Heights(Draft());
  for (int other = draft_family_->first; other != kNone; other = next_in_family_[other]) {
    const std::span<const int32_t> others = graph_->Heights((*this)[other]);
    bool dominates = true;
    for (size_t slot = 0; slot < heights.size(); ++slot) {
      dominates &= (others[slot] < lowest_taken_[slot]) | (others[slot] == heights[slot]);
    }
    if (dominates) return true;
    meter.Exert(std::ssize(heights));
  }
  return false;
}

void Layer::KeepDraft() {
  Family& family = *draft_family_;
  (family.first == kNone ? family.first : next_in_family_[family.last]) = size_;
  family.last = size_;
  next_in_family_[size_++] = kNone;
}

}  // namespace dealproof::the_game
