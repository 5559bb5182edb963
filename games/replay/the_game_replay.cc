#include <fmt/format.h>

#include <optional>
#include <set>

#include "games/replay/move_rules.h"
#include "games/replay/replay.h"

namespace dealproof {
namespace {

using Fault = std::optional<std::string>;

class TheGameTable {
 public:
  explicit TheGameTable(const TheGameInstance& instance)
      : rules_(instance.rules()),
        deck_(instance.deck().rbegin(), instance.deck().rend()),
        hands_(rules_.players),
        tops_(rules_.piles.size()),
        left_(static_cast<int>(deck_.size())) {
    if (instance.start()) {
      LayOut(*instance.start());
      return;
    }
    for (std::set<int>& hand : hands_) DrawInto(hand);
    if (rules_.first_player == kAnyPlayer) {
      seat_ = kUnchosen;
    } else if (!hands_[rules_.first_player - 1].empty()) {
      seat_ = rules_.first_player - 1;  // Otherwise the cards ran out before this and later seats.
    }
  }

  int left() const { return left_; }

  Fault Make(const TheGameMove& move) {
    if (left_ == 0) return "the deal is already won";
    if (move.turn == turn_ + 1 && in_turn_ > 0) {
      if (Fault fault = EndTurn()) return fault;
    }
    if (move.turn != turn_) return fmt::format("it is turn {}, not turn {}", turn_, move.turn);
    if (seat_ == kUnchosen) {
      if (Fault fault = ChooseFirstPlayer(move)) return fault;
    }
    if (move.player != 0 && move.player != seat_ + 1) {
      return fmt::format("turn {} is player {}'s, not player {}'s", turn_, seat_ + 1, move.player);
    }
    if (rules_.play_rule == PlayRule::kExactly && in_turn_ == rules_.play) {
      return fmt::format("turn {} already has its {} cards", turn_, rules_.play);
    }
    return Place(move.card, move.pile);
  }

  Fault EndTurn() {
    if (left_ == 0) return std::nullopt;
    const int minimum = deck_.empty() ? rules_.endgame_minimum : rules_.play;
    if (in_turn_ < minimum && !hands_[seat_].empty()) {
      return fmt::format("turn {} ends after {} of its minimum of {} cards", turn_, in_turn_,
                         minimum);
    }
    DrawInto(hands_[seat_]);
    do {
      seat_ = (seat_ + 1) % rules_.players;
    } while (hands_[seat_].empty());
    ++turn_;
    in_turn_ = 0;
    return std::nullopt;
  }

 private:
  static constexpr int kUnchosen = -1;

  void LayOut(const TheGameStart& start) {
    for (size_t pile = 0; pile < tops_.size(); ++pile) {
      if (start.tops[pile] != kEmptyPile) tops_[pile] = start.tops[pile];
    }
    for (size_t seat = 0; seat < hands_.size(); ++seat) {
      hands_[seat].insert(start.hands[seat].begin(), start.hands[seat].end());
      left_ += static_cast<int>(hands_[seat].size());
    }
    in_turn_ = start.played;
  }

  // The player that the move names, or else the one who holds its card.
  Fault ChooseFirstPlayer(const TheGameMove& move) {
    for (seat_ = 0; seat_ < rules_.players; ++seat_) {
      if (move.player == 0 ? hands_[seat_].contains(move.card) : move.player == seat_ + 1) {
        return std::nullopt;
      }
    }
    return move.player == 0 ? fmt::format("{} is in no player's hand", move.card)
                            : fmt::format("there is no player {}", move.player);
  }

  void DrawInto(std::set<int>& hand) {
    for (; std::ssize(hand) < rules_.hand && !deck_.empty(); deck_.pop_back()) {
      hand.insert(deck_.back());
    }
  }

  Fault Place(int card, int pile) {
    if (!hands_[seat_].contains(card)) {
      return rules_.players == 1 ? fmt::format("{} is not in the hand", card)
                                 : fmt::format("{} is not in player {}'s hand", card, seat_ + 1);
    }
    if (pile < 1 || pile > std::ssize(tops_)) return fmt::format("there is no pile {}", pile);
    std::optional<int>& top = tops_[pile - 1];
    if (!checker::MayFollow(rules_.piles[pile - 1], top, card)) {
      return top ? fmt::format("pile {} does not take {} on {}", pile, card, *top)
                 : fmt::format("pile {} cannot start with {}", pile, card);
    }
    top = card;
    hands_[seat_].erase(card);
    ++in_turn_;
    --left_;
    return std::nullopt;
  }

  const TheGameRules& rules_;
  std::vector<int> deck_;  // Drawn from the back.
  std::vector<std::set<int>> hands_;
  std::vector<std::optional<int>> tops_;
  int left_;
  int seat_ = 0;
  int turn_ = 1;
  int in_turn_ = 0;
};

}  // namespace

ReplayResult Replay(const TheGameInstance& instance, const TheGamePlayOrder& moves) {
  TheGameTable table(instance);
  int made = 0;
  const auto make_all = [&](const TheGamePlayOrder& some) -> Fault {
    for (const TheGameMove& move : some) {
      if (Fault fault = table.Make(move)) return fault;
      ++made;
    }
    return std::nullopt;
  };
  Fault fault = make_all(instance.history());
  if (!fault && instance.turn_ended()) fault = table.EndTurn();
  if (!fault) fault = make_all(moves);
  if (fault) return {Outcome::kIllegal, table.left(), 0, made + 1, *fault};
  return {table.left() == 0 ? Outcome::kWins : Outcome::kUnfinished, table.left()};
}

}  // namespace dealproof
