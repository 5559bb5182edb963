// The states after some number of cards, without those that another one dominates.
//
// All that a top means for the future is which unplayed card may come next. So of two states with
// the same hands, deck position and turn, one dominates if each of its piles takes every unplayed
// card that the other's takes. A lower top alone is not enough: 30 takes 20, and 25 does not.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "solver/search/the_game/meter.h"
#include "solver/search/the_game/state_graph.h"

namespace dealproof::the_game {

class Layer {
 public:
  Layer(const StateGraph& graph, int capacity);

  static size_t BytesPerState(const StateGraph& graph);

  int size() const { return size_; }
  State operator[](int index) const { return &rows_[index * row_size_]; }

  // Empties the layer, for at most `expected` states, which is within the capacity.
  void Reset(int expected);

  // A state is written to the draft, looked up, and then kept or written over. Only states kept
  // earlier can dominate it, so the better ones should come first.
  int32_t* Draft() { return &rows_[size_ * row_size_]; }
  bool DraftIsDominated(EffortMeter& meter);
  void KeepDraft();

 private:
  static constexpr int kNone = -1;

  // The first four heights in seven bits each, which rule out most of a family in a few
  // instructions.
  using Sketch = uint32_t;

  // Some members of a family. A scan mostly reads only the first 64 bytes.
  struct Block {
    static constexpr int kSize = 7;

    int size;
    int older;
    std::array<Sketch, kSize> sketches;
    std::array<OpenTurns::Counts, kSize> turn_counts;
    std::array<int, kSize> members;
  };

  // The states that differ only in their tops and open turns.
  struct Family {
    uint32_t hash = 0;
    int founder = kNone;
    int newest_block = kNone;
  };

  Family& FamilyOfDraft();
  void FindLowestTaken(State state, EffortMeter& meter);
  Sketch SketchOf(std::span<const int32_t> heights, int less = 0) const;
  bool TakesAllThatDraftTakes(State other) const;

  const StateGraph* graph_;
  size_t row_size_;
  int sketch_shift_;
  bool sketch_is_whole_;  // Whether sketches settle dominance without a look at the heights.
  int size_ = 0;
  int block_count_ = 0;
  std::unique_ptr<int32_t[]> rows_;
  std::unique_ptr<Block[]> blocks_;
  std::vector<Family> families_;  // Open addressing.
  Family* draft_family_ = nullptr;
  std::vector<int32_t> lowest_taken_;
};

}  // namespace dealproof::the_game
