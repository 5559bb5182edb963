// The states after some number of cards, without those that another one dominates.
//
// All that a top means for the future is which unplayed card may come next. So of two states with
// the same hands, deck position and turn, one dominates if each of its piles takes every unplayed
// card that the other's takes. A lower top alone is not enough: 30 takes 20, and 25 does not.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/search/the_game/meter.h"
#include "solver/search/the_game/state_graph.h"

namespace dealproof::the_game {

class Layer {
 public:
  explicit Layer(const StateGraph& graph);

  static size_t BytesPerState(const StateGraph& graph);

  int size() const { return size_; }
  State operator[](int index) const { return &rows_[index * row_size_]; }

  // Empties the layer, which will then hold at most `capacity` states.
  void Reset(int capacity);

  // A state is written to the draft, looked up, and then kept or written over. Only states kept
  // earlier can dominate it, so the better ones should come first.
  int32_t* Draft() { return &rows_[size_ * row_size_]; }
  bool DraftIsDominated(Meter& meter);
  void KeepDraft();

 private:
  static constexpr int kNone = -1;

  // The states that differ only in their tops.
  struct Family {
    uint32_t hash = 0;
    int first = kNone;
    int last = kNone;
  };

  Family& FamilyOfDraft();
  void FindLowestTaken(State state);

  const StateGraph* graph_;
  size_t row_size_;
  int size_ = 0;
  std::vector<int32_t> rows_;
  std::vector<int> next_in_family_;
  std::vector<Family> families_;  // Open addressing.
  Family* draft_family_ = nullptr;
  std::vector<int> lowest_taken_;
};

}  // namespace dealproof::the_game
