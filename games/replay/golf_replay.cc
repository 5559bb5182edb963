#include <fmt/format.h>

#include <array>
#include <optional>
#include <vector>

#include "games/replay/move_rules.h"
#include "games/replay/replay.h"

namespace dealproof {
namespace {

using Fault = std::optional<std::string>;

bool Names(Card written, Card actual) {
  return written.rank == actual.rank &&
         (written.suit == Suit::kNone || written.suit == actual.suit);
}

class GolfTable {
 public:
  explicit GolfTable(const GolfInstance& instance)
      : rules_(instance.rules()), cards_(instance.cards()) {
    for (const std::vector<Card>& column : cards_.columns) left_ += static_cast<int>(column.size());
    for (const GolfSlot& slot : cards_.slots) left_ += slot.card ? 1 : 0;
    if (rules_.draw == DrawRule::kWhenStuck) CountExposedCards();
  }

  int left() const { return left_; }
  int draws() const { return draws_; }

  Fault Make(const GolfMove& move) {
    if (left_ == 0) return "the deal is already won";
    return move.from == kFromStock ? Draw(move.card) : Take(move.card, move.from);
  }

 private:
  bool HasColumns() const { return cards_.slots.empty(); }
  int Places() const { return static_cast<int>(cards_.columns.size() + cards_.slots.size()); }
  std::string_view PlaceWord() const { return HasColumns() ? "column" : "slot"; }

  std::optional<Card> CardAt(int place) const {
    if (!HasColumns()) return cards_.slots[place - 1].card;
    const std::vector<Card>& column = cards_.columns[place - 1];
    return column.empty() ? std::nullopt : std::optional(column.back());
  }

  // A slot whose card lies on this place, or 0.
  int CoveringSlot(int place) const {
    if (HasColumns()) return 0;
    for (const int upper : cards_.slots[place - 1].covered_by) {
      if (cards_.slots[upper - 1].card) return upper;
    }
    return 0;
  }

  bool TopIsDead() const {
    return cards_.foundation && checker::IsDeadKing(rules_, cards_.foundation->rank);
  }

  std::array<int, 2> RanksBesideTop() const {
    return checker::RanksBeside(rules_, cards_.foundation->rank);
  }

  bool NextToTop(Card card) const {
    if (!cards_.foundation || cards_.foundation == kWildCard || card == kWildCard) return true;
    const auto [below, above] = RanksBesideTop();
    return card.rank == below || card.rank == above;
  }

  bool Stuck() const {
    if (!cards_.foundation || cards_.foundation == kWildCard) return false;
    const auto [below, above] = RanksBesideTop();
    return TopIsDead() || exposed_of_rank_[below] + exposed_of_rank_[above] + exposed_wilds_ == 0;
  }

  int& ExposedLike(Card card) {
    return card == kWildCard ? exposed_wilds_ : exposed_of_rank_[card.rank];
  }

  void CountAsExposed(int place) {
    if (const std::optional<Card> card = CardAt(place)) ++ExposedLike(*card);
  }

  void CountExposedCards() {
    exposed_of_rank_.resize(rules_.ranks + 1);
    cards_on_slot_.resize(cards_.slots.size() + 1);
    slots_under_.resize(cards_.slots.size() + 1);
    for (int slot = 1; slot <= std::ssize(cards_.slots); ++slot) {
      for (const int upper : cards_.slots[slot - 1].covered_by) {
        slots_under_[upper].push_back(slot);
        cards_on_slot_[slot] += CardAt(upper) ? 1 : 0;
      }
    }
    for (int place = 1; place <= Places(); ++place) {
      if (CoveringSlot(place) == 0) CountAsExposed(place);
    }
  }

  void CountTaken(Card card, int place) {
    --ExposedLike(card);
    if (HasColumns()) return CountAsExposed(place);
    for (const int lower : slots_under_[place]) {
      if (--cards_on_slot_[lower] == 0) CountAsExposed(lower);
    }
  }

  Fault Draw(Card written) {
    if (draws_ == std::ssize(cards_.stock)) return "the stock is empty";
    const Card next = cards_.stock[draws_];
    if (!Names(written, next)) {
      return fmt::format("the next card of the stock is {}, not {}", ToString(next),
                         ToString(written));
    }
    if (rules_.draw == DrawRule::kWhenStuck && !Stuck()) {
      for (int place = 1; place <= Places(); ++place) {
        const std::optional<Card> card = CardAt(place);
        if (!card || !NextToTop(*card) || CoveringSlot(place) != 0) continue;
        return fmt::format("drawing is allowed only when stuck, and {} of {} {} can be played",
                           ToString(*card), PlaceWord(), place);
      }
    }
    cards_.foundation = next;
    ++draws_;
    return std::nullopt;
  }

  Fault Take(Card written, int place) {
    if (place < 1 || place > Places()) return fmt::format("there is no {} {}", PlaceWord(), place);
    const std::optional<Card> card = CardAt(place);
    if (!card) return fmt::format("{} {} is empty", PlaceWord(), place);
    if (!Names(written, *card)) {
      return fmt::format("{} {} shows {}, not {}", PlaceWord(), place, ToString(*card),
                         ToString(written));
    }
    if (const int upper = CoveringSlot(place)) {
      return fmt::format("{} is still covered by slot {}", ToString(*card), upper);
    }
    if (TopIsDead()) {
      return fmt::format("nothing may be played on {}: the king is dead",
                         ToString(*cards_.foundation));
    }
    if (!NextToTop(*card)) {
      return fmt::format("{} is not one rank away from {}", ToString(*card),
                         ToString(*cards_.foundation));
    }
    cards_.foundation = card;
    if (HasColumns()) {
      cards_.columns[place - 1].pop_back();
    } else {
      cards_.slots[place - 1].card.reset();
    }
    --left_;
    if (rules_.draw == DrawRule::kWhenStuck) CountTaken(*card, place);
    return std::nullopt;
  }

  GolfRules rules_;
  GolfCards cards_;
  int left_ = 0;
  int draws_ = 0;
  // Kept only where a draw needs them, so that it need not look through the tableau.
  std::vector<int> exposed_of_rank_;
  int exposed_wilds_ = 0;
  std::vector<int> cards_on_slot_;
  std::vector<std::vector<int>> slots_under_;
};

}  // namespace

ReplayResult Replay(const GolfInstance& instance, const GolfPlayOrder& moves) {
  GolfTable table(instance);
  for (int i = 0; i < std::ssize(moves); ++i) {
    if (const Fault fault = table.Make(moves[i])) {
      return {Outcome::kIllegal, table.left(), table.draws(), i + 1, *fault};
    }
  }
  return {table.left() == 0 ? Outcome::kWins : Outcome::kUnfinished, table.left(), table.draws()};
}

}  // namespace dealproof
