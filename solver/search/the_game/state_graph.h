// The Game as a graph of states: the hands, the pile tops, the deck position and the turn so far.
//
// A state is a row of ints, so that a layer of the search is one flat array. Cards are renumbered
// from 1. A pile's top is stored as its height, the distance travelled in the pile's direction, so
// that ascending and descending piles read alike. Piles with the same rules are twins, and their
// heights are kept sorted, which makes states that differ by swapping twins one state.
//
// Where a turn ends is a choice like any other, except for a lone player who may play more than the
// minimum. Those turns are left open: see open_turns.h.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "games/rules/the_game.h"
#include "solver/search/the_game/open_turns.h"

namespace dealproof::the_game {

using State = const int32_t*;

// Twin piles, which have the slots begin..end-1 among a state's heights.
struct Twins {
  PileKind kind = PileKind::kAscending;
  int jump = 0;  // 0 also for a jump too long to be made.
  int begin = 0;
  int end = 0;
  const Pile* pile = nullptr;

  int size() const { return end - begin; }
};

// An edge of the state graph: one card played, and the turn ended or not. Large arrays of
// these are left uninitialised, so that their pages cost nothing until they are used.
struct Step {
  int32_t card;
  uint32_t slot : 31;
  bool ends_turn : 1;
};

// A path through the state graph.
struct Path {
  bool ends_first_turn = false;  // Before any card.
  std::vector<Step> steps;
};

// The ways to go on after a card.
struct TurnChoice {
  bool end = false;
  bool stay = false;
};

// A way to begin: who moves, and whether a turn that is under way ends before any card.
struct Opening {
  int player = 0;
  bool ends_turn = false;
};

// A certificate needs an edge for every legal way to end a turn, and so no open turns.
enum class TurnEnds { kWorthTrying, kAll };

class StateGraph {
 public:
  // The instance must outlive the graph.
  explicit StateGraph(const TheGameInstance& instance, TurnEnds turn_ends = TurnEnds::kWorthTrying);

  const TheGameRules& rules() const { return instance_.rules(); }
  int cards() const { return cards_; }
  int cards_left() const { return cards_left_; }  // At the start.
  int piles() const { return static_cast<int>(pile_of_slot_.size()); }
  const std::vector<Twins>& twins() const { return twins_; }
  const Twins& TwinsOf(int slot) const { return twins_[twins_of_slot_[slot]]; }
  bool has_graph_pile() const { return twins_.back().kind == PileKind::kGraph; }
  const std::optional<OpenTurns>& open_turns() const { return open_turns_; }

  // Turns a card into its height on a pile, and a height back into its card.
  int Height(const Twins& twins, int card) const {
    return twins.kind == PileKind::kDescending ? cards_ + 1 - card : card;
  }

  // The first move, counted from 0 at the start, at which the card could be played.
  int EarliestMove(int card) const;

  // A state has size() ints. Two that agree in the first key_size() differ only in their tops and
  // their open turns.
  int size() const { return heights_at_ + piles(); }
  int key_size() const { return unplayed_at_ - 1; }
  bool SameKey(State a, State b) const { return std::equal(a, a + key_size(), b); }
  uint32_t HashOfKey(State state) const {
    uint64_t mixed = 0;
    for (int i = 0; i < key_size(); ++i) mixed = std::rotl(mixed, 13) + state[i];
    return (mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15 >> 32;
  }
  OpenTurns::Counts TurnCounts(State state) const { return state[unplayed_at_ - 1]; }

  // The instance's position, and the ways in which the search can begin there.
  State start() const { return start_.data(); }
  std::span<const Opening> openings() const { return openings_; }
  int OwedAtStart() const { return owed_at_start_; }  // Cards, before the first turn may end.
  void WriteOpening(Opening opening, int32_t* state) const;

  std::span<const int32_t> Heights(State state) const {
    return {state + heights_at_, pile_of_slot_.size()};
  }
  // The cards from which the next one is chosen.
  std::span<const int32_t> Playable(State state) const;
  // In the order drawn.
  std::span<const int32_t> HandOf(State state, int player) const {
    const int32_t* hand = state + kHands + player * (hand_size_ + 1);
    return {hand + 1, static_cast<size_t>(hand[0])};
  }
  static int Mover(State state) { return state[kPlayer]; }
  std::span<const int32_t> Hand(State state) const { return HandOf(state, Mover(state)); }
  // How many cards a lone player drew after this one.
  int DrawnSince(State state, int card) const { return DrawnSince(card, state[kDrawn]); }
  int CardsAfter(int card) const { return DrawnSince(card, cards_); }  // In the deck.
  std::span<const int> Undrawn(State state) const {
    return std::span(deck_).subspan(std::min(state[kDrawn], cards_));
  }
  bool Unplayed(State state, int card) const {
    return (state[unplayed_at_ + (card >> 5)] >> (card & 31) & 1) != 0;
  }

  bool Accepts(const Twins& twins, int height, int card) const {
    if (twins.kind == PileKind::kGraph) return twins.pile->Accepts(Number(card), Number(height));
    const int advance = Height(twins, card) - height;
    return advance > 0 || advance == -twins.jump;
  }
  // Whether the card that a monotone pile would jump back to is still to be played.
  bool CanJump(State state, const Twins& twins, int height) const {
    return twins.jump > 0 && height > twins.jump &&
           Unplayed(state, Height(twins, height - twins.jump));
  }
  // Between a card here and its number in the instance. 0 is the empty pile in both.
  int Number(int card) const { return card == 0 ? kEmptyPile : card + below_lowest_; }
  int CardOf(int number) const { return number == kEmptyPile ? 0 : number - below_lowest_; }

  // What is worth trying after the next card, whichever that is.
  TurnChoice ChoiceAfterCard(State state) const;
  void WriteAfter(State state, Step step, int32_t* after) const;

  // The same in parts, for a search that ends a turn before a card rather than after one.
  TurnChoice ChoiceBeforeCard(State state) const {
    return Choice(state[kDrawn], state[kPlayedThisTurn], static_cast<int>(Hand(state).size()));
  }
  void EndTurn(int32_t* state) const;
  void SetHeight(int32_t* state, int slot, int card) const;

  TheGamePlayOrder PlayOrderOf(Path path) const;

 private:
  // A row holds these, each hand as its size and its cards, the counts of open turns, a bit for
  // each unplayed card, and the heights. With open turns, kDrawn goes on counting past the last
  // card.
  enum Field { kDrawn, kPlayer, kPlayedThisTurn, kHands };

  void GroupTwins();
  void NumberDeck();
  void ReadStart();
  TurnChoice Choice(int drawn, int played, int held) const;
  void Refill(int32_t* state) const;
  void CloseTurns(Path& path) const;
  int HeightOfTop(const Twins& twins, int number) const {
    return number == kEmptyPile ? 0 : Height(twins, CardOf(number));
  }
  // How many cards a lone player who has `drawn` drew after this one.
  int DrawnSince(int card, int drawn) const { return drawn - 1 - place_in_deck_[card]; }
  int32_t* HandAt(int32_t* state, int player) const {
    return state + kHands + player * (hand_size_ + 1);
  }

  const TheGameInstance& instance_;
  TurnEnds turn_ends_;
  int cards_;
  int below_lowest_;
  int hand_size_;
  int unplayed_at_;
  int heights_at_;
  int cards_left_ = 0;
  int owed_at_start_ = 0;
  std::vector<int>
      deck_;  // Every card, in the order drawn. 0 for those gone before a stated start.
  std::vector<int> place_in_deck_;
  std::vector<Twins> twins_;
  std::vector<int> twins_of_slot_;
  std::vector<int> pile_of_slot_;
  std::optional<OpenTurns> open_turns_;
  std::vector<int32_t> start_;
  std::vector<Opening> openings_;
};

}  // namespace dealproof::the_game
