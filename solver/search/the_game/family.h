// The states of a layer that share their hands and their turn, and so their unplayed cards.
//
// What a top is worth depends only on those cards, so it is worked out once for the family. The two
// rules are those of layer.h and stranded.h, on tops that are a byte each.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/search/the_game/state_graph.h"
#include "solver/search/the_game/trail.h"

namespace dealproof::the_game {

struct Member {
  uint32_t tops;  // The height in each slot, from the lowest byte. 0 past the last pile.
  OpenTurns::Counts counts;
};

// A card that the members first..end-1 of the layer before may play.
struct Arrival {
  uint32_t first;
  uint32_t end;
  int card;
  int drawn_since;  // As OpenTurns takes it.
  bool ends_turn;
};

// One thread's means of making families.
class FamilyMaker {
 public:
  static constexpr int kMostPiles = 4;
  static constexpr int kMostCards = 254;
  static constexpr size_t kBytesPerCandidate = 40;

  static bool Suits(const TheGameInstance& instance);
  static Member MemberOf(const StateGraph& graph, State state);

  explicit FamilyMaker(const StateGraph& graph);

  // Appends the states that the arrivals lead to, but for those that strand a card and most of
  // those that another dominates. `family` is any of them; its tops are not read.
  void Make(State family, std::span<const Arrival> arrivals, std::span<const Member> parents,
            std::vector<Member>& members, std::vector<Link>& links);

 private:
  class Heights {
   public:
    static constexpr int kNone = kMostCards + 1;

    void Add(int height) { words_[height / 64] |= uint64_t{1} << height % 64; }
    bool Has(int height) const { return (words_[height / 64] >> height % 64 & 1) != 0; }
    int FirstFrom(int height) const;
    Heights WithOneAbove(int distance) const;  // Those that have a member so far above them.

   private:
    std::array<uint64_t, 4> words_ = {};
  };

  struct TopFacts {
    uint8_t known;
    uint8_t limit;  // A top up to this height takes every unplayed card that this one takes.
    // The unplayed cards that the pile can never take are those from `first` to `last`.
    uint8_t first;
    uint8_t last;
  };

  struct Group {  // Of twins.
    const Twins* twins = nullptr;
    Heights landings;  // The unplayed cards that an unplayed one can jump to.
    std::array<TopFacts, kMostCards + 1> facts = {};
  };

  struct Candidate {
    Member member;
    uint32_t parent;
    uint16_t order;
    uint8_t card;
    uint8_t step;  // The slot, plus kMostPiles if the turn ends.
  };

  void TurnTo(State family);
  TopFacts FactsOf(int slot, uint32_t tops);
  TopFacts WorkOut(const Group& group, int height) const;
  template <int kTwins>
  Candidate* Play(const Arrival& arrival, std::span<const Member> parents, const Twins& twins,
                  Candidate* out);
  size_t DropStranding(size_t count);
  void Sort(size_t count);
  uint32_t LimitsOf(uint32_t tops) const;

  const StateGraph& graph_;
  std::vector<std::array<Heights, 2>> undrawn_;  // By their number: ascending, and descending.
  std::array<Heights, 2> unplayed_;
  std::array<Group, kMostPiles + 1> groups_;  // The last is for the slots that have no pile.
  std::array<int, kMostPiles> group_of_;
  std::vector<Candidate> candidates_;
  std::vector<Candidate> sorted_;
  std::vector<uint32_t> kept_tops_;
  std::vector<uint32_t> kept_counts_;
};

}  // namespace dealproof::the_game
