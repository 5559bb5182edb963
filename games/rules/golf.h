// Golf and its family: the rules, the cards, and the validated instance.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "games/rules/card.h"
#include "games/rules/limits.h"
#include "games/rules/lists.h"
#include "games/rules/move_table.h"

namespace dealproof {

enum class DrawRule { kAnyTime, kWhenStuck };

struct GolfRules {
  int ranks = kUsualRanks;
  int decks = 1;           // How often one card may appear.
  bool wrap = false;       // The ace and the top rank touch.
  bool dead_king = false;  // Nothing from the tableau goes on the top rank.
  DrawRule draw = DrawRule::kAnyTime;
  int wilds = 0;  // The wild cards of the full deck.

  int64_t deck_size() const { return int64_t{kSuits} * ranks * decks + wilds; }

  // To engines a wild card is one more rank, which the move table joins to all others.
  int wild_rank() const { return ranks + 1; }
  int RankOf(Card card) const { return card.suit == Suit::kWild ? wild_rank() : card.rank; }

  bool operator==(const GolfRules&) const = default;
};

struct GolfSlot {
  std::optional<Card> card;     // Absent once played, so that the other slots keep their numbers.
  std::vector<int> covered_by;  // Slot numbers, from 1.

  bool operator==(const GolfSlot&) const = default;
};

// A slot's top left corner, in card widths and card heights, with y growing downwards.
struct ScreenPlace {
  double x = 0;
  double y = 0;
  std::optional<int> layer;

  bool operator==(const ScreenPlace&) const = default;
};

inline constexpr int kFromStock = 0;

// Where a card lies.
struct Spot {
  int place = kFromStock;  // A column or slot number from 1, or kFromStock.
  int index = 0;           // In the column or the stock, from 0.

  auto operator<=>(const Spot&) const = default;
};

// The cards as a user lays them out. The tableau is columns or slots, never both.
struct GolfCards {
  std::vector<std::vector<Card>> columns;  // The last card of a column is exposed.
  std::vector<GolfSlot> slots;
  std::optional<Card> foundation;
  std::vector<Card> stock;  // First drawn first.
  // These two matter only to a player who does not know every card.
  std::optional<std::set<Spot>> face_down;  // In the tableau. Unset: as the preset has it.
  std::vector<Card> gone;                   // Played, and out of sight.
  std::vector<ScreenPlace> places;          // One for each slot, or none. Only for drawing.

  bool operator==(const GolfCards&) const = default;
};

struct GolfMove {
  Card card;
  int from = kFromStock;  // A column or slot number from 1, or kFromStock.

  bool operator==(const GolfMove&) const = default;
};

using GolfPlayOrder = std::vector<GolfMove>;

// Throws InputError unless the ranks, decks and wild cards are ones that an instance may have.
void CheckDeckSize(const GolfRules& rules, const InstanceLimits& limits);

// The cause of refusing one more wild card than a deck of so many has.
std::string TooManyWilds(int wilds);

// A valid deal. Engines see its tableau as a cover graph on the nodes 0..size()-1, numbered so that
// every node comes after those that cover it. A column's nodes are consecutive.
class GolfInstance {
 public:
  // Throws InputError.
  GolfInstance(GolfRules rules, GolfCards cards, const InstanceLimits& limits = {});

  const GolfRules& rules() const { return rules_; }
  const GolfCards& cards() const { return cards_; }
  int card_count() const {
    return size() + static_cast<int>(cards_.stock.size()) + (cards_.foundation ? 1 : 0);
  }

  int size() const { return static_cast<int>(nodes_.size()); }
  Card card(int node) const { return nodes_[node].card; }
  int rank(int node) const { return nodes_[node].rank; }
  int place(int node) const { return nodes_[node].place; }  // GolfMove::from of this node.
  Spot spot(int node) const { return {nodes_[node].place, nodes_[node].index}; }
  std::span<const int> covered_by(int node) const { return covered_by_[node]; }
  std::span<const int> covers(int node) const { return covers_[node]; }

  std::span<const Card> stock() const { return cards_.stock; }
  int stock_rank(int index) const { return rules_.RankOf(cards_.stock[index]); }
  int foundation_rank() const {
    return cards_.foundation ? rules_.RankOf(*cards_.foundation) : kEmptyFoundation;
  }

  const MoveTable& table() const { return *table_; }
  int ranks() const { return table_->ranks(); }  // With that of wild cards, if the deck has any.
  // Whether a tableau card of `rank` may go on a foundation that shows `top`.
  bool Fits(int rank, int top) const { return table_->Fits(rank, top); }

  // The same cards under another table of as many ranks, for engines. The checker reads rules().
  GolfInstance WithTable(MoveTable table) const;

  // The smaller instance left by legal moves. Columns and slots keep their numbers.
  GolfInstance After(std::span<const GolfMove> moves) const;

 private:
  struct Node {
    Card card;
    int rank;
    int place;
    int index;
  };
  struct Edge {
    int upper;
    int lower;
  };

  GolfInstance(GolfRules rules, GolfCards cards, std::shared_ptr<const MoveTable> table);

  void LayOut();
  std::vector<Edge> LayOutColumns();
  std::vector<Edge> LayOutSlots();

  GolfRules rules_;
  GolfCards cards_;
  std::shared_ptr<const MoveTable> table_;
  std::vector<Node> nodes_;
  Lists covered_by_;
  Lists covers_;
};

}  // namespace dealproof
