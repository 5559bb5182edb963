// The Game: the rules, the piles, and the validated instance.
#pragma once

#include <compare>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "games/rules/limits.h"

namespace dealproof {

// The top of a pile with no card on it, and its vertex in a transition graph.
inline constexpr int kEmptyPile = 0;

// Card `to` may go on a pile that shows `from`.
struct Edge {
  int from = 0;
  int to = 0;

  auto operator<=>(const Edge&) const = default;
};

enum class PileKind { kAscending, kDescending, kGraph };

struct Pile {
  PileKind kind = PileKind::kAscending;
  int jump = 0;             // A monotone pile also takes the card this far back. 0 for none.
  std::vector<Edge> edges;  // Of a kGraph pile. In an instance: sorted, distinct, without loops.

  bool Accepts(int card, int top) const;
  std::span<const Edge> EdgesFrom(int top) const;

  bool operator==(const Pile&) const = default;
};

// The cards lowest..highest, each once.
struct CardRange {
  int lowest = 2;
  int highest = 99;

  int size() const { return highest - lowest + 1; }
  bool contains(int card) const { return card >= lowest && card <= highest; }
  bool operator==(const CardRange&) const = default;
};

enum class PlayRule { kAtLeast, kExactly };

// As the first player: the players choose, after seeing their hands.
inline constexpr int kAnyPlayer = 0;

struct TheGameRules {
  CardRange cards;
  int hand = 8;
  int play = 2;
  PlayRule play_rule = PlayRule::kAtLeast;
  int endgame_minimum = 1;  // Replaces `play` as the minimum of a turn that starts with no deck.
  int players = 1;
  std::vector<Pile> piles;
  int first_player = 1;  // From 1, or kAnyPlayer. Player 1 is dealt to first, whoever starts.

  bool operator==(const TheGameRules&) const = default;
};

// Turns, piles and players count from 1. A player who is passed over uses up no turn.
struct TheGameMove {
  int turn = 1;
  int card = 0;
  int pile = 1;
  int player = 0;  // 0 when a user's play order does not say.

  bool operator==(const TheGameMove&) const = default;
};

using TheGamePlayOrder = std::vector<TheGameMove>;

// A position without its history. Its turn is turn 1, and the player to move is player 1.
struct TheGameStart {
  std::vector<int> tops;                // For each pile: a card, or kEmptyPile.
  std::vector<std::vector<int>> hands;  // For each player.
  int played = 0;                       // Cards played so far in this turn.

  bool operator==(const TheGameStart&) const = default;
};

// Throws InputError unless the range is one that an instance may have.
void CheckCardRange(CardRange cards, const InstanceLimits& limits);

// A valid deal or stated position, and the moves already made in it, if any. Engines start from
// TheGamePosition(instance), and their play orders hold only the moves that follow. Cheap to copy.
class TheGameInstance {
 public:
  // Throws InputError.
  TheGameInstance(TheGameRules rules, std::vector<int> deck, const InstanceLimits& limits = {});
  // Cards that are neither held nor in the deck have been played. Throws InputError.
  TheGameInstance(TheGameRules rules, TheGameStart start, std::vector<int> deck,
                  const InstanceLimits& limits = {});

  const TheGameRules& rules() const { return deal_->rules; }
  // Nothing for a deal, whose hands are the first cards of the deck.
  const std::optional<TheGameStart>& start() const { return deal_->start; }
  const std::vector<int>& deck() const { return deal_->deck; }  // First drawn first.
  int card_count() const { return rules().cards.size(); }       // Played ones included.

  const TheGamePlayOrder& history() const { return history_; }
  // Whether the turn of the last card played is over.
  bool turn_ended() const { return turn_ended_; }

  // The same deal after further legal moves.
  TheGameInstance After(std::span<const TheGameMove> moves, bool end_turn) const;
  TheGameInstance WithoutHistory() const;

 private:
  struct Deal {
    TheGameRules rules;
    std::vector<int> deck;
    std::optional<TheGameStart> start;
  };

  std::shared_ptr<const Deal> deal_;
  TheGamePlayOrder history_;
  bool turn_ended_ = false;
};

}  // namespace dealproof
