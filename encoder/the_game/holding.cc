#include "encoder/the_game/holding.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <ranges>
#include <string>

#include "encoder/cardinality.h"

namespace dealproof {

Holding::Holding(const TheGameOutlook& deal, const PileChoice& piles, int hold_limit, Cnf& cnf)
    : deal_(deal),
      piles_(piles),
      schedule_(deal),
      hold_limit_(hold_limit),
      jumps_(deal.piles()),
      sides_(deal.piles()) {
  if (deal.rules().players == 1) {
    alone_.emplace(deal, cnf);
    hold_limit_ *= deal.rules().play;
  }
  CardsAreHeldForALimitedTime(cnf);
  HandsHoldNoMoreThanTheyKeep(cnf);
  for (int pile = 0; pile < deal.piles(); ++pile) {
    cnf.Expect(std::ssize(deal.candidates(pile)) * std::ssize(deal.candidates(pile)) / 4);
    JumpsJoinTwoCardsOfThePile(pile, cnf);
    JumpsStayNearEarlierOnes(pile, cnf);
    for (const int card : deal.candidates(pile)) CardTakesASideOfEachJump(card, pile, cnf);
  }
  CardsAreHeldWhileTheyWait(cnf);
}

void Holding::CardsAreHeldForALimitedTime(Cnf& cnf) {
  for (int card = 0; card < deal_.cards(); ++card) {
    const int first = schedule_.first_own_turn[card];
    int last = static_cast<int>(schedule_.turns_of[schedule_.owner[card]].size()) - 1;
    if (hold_limit_ != kNoHoldLimit) last = std::min(last, first + hold_limit_ - 1);
    const std::string_view meaning =
        alone_ ? "is ready when the cards drawn number" : "is not held after its player's turn";
    gone_.emplace_back(cnf, first, last, false, fmt::format("{} {}", deal_.number(card), meaning),
                       alone_ ? 0 : 1);
  }
}

// A lone player with more cards ready than the turn needs just plays them later. With others
// waiting for those cards, the count must be exact.
void Holding::HandsHoldNoMoreThanTheyKeep(Cnf& cnf) const {
  std::vector<Literals> held(alone_ ? deal_.cards_in_deck() : schedule_.kept.size());
  for (int card = 0; card < deal_.cards(); ++card) {
    for (int own = gone_[card].first(); own < gone_[card].last(); ++own) {
      held[schedule_.turns_of[schedule_.owner[card]][own]].push_back(~gone_[card].By(own));
    }
  }
  for (int turn = 0; turn < std::ssize(held); ++turn) {
    if (alone_) {
      alone_->FindsReadyCards(turn, held[turn], cnf);
      continue;
    }
    const int kept = schedule_.kept[turn];
    const Count count = Count::Of(cnf, held[turn], kept + 1);
    cnf.Add({count.AtMost(kept)});
    cnf.Add({count.AtLeast(kept)});
  }
}

int Holding::LastMove(int card) const {
  const int turn = LastTurn(card);
  if (alone_) return deal_.cards_in_hands() + turn - 1;
  return std::reduce(schedule_.lengths.begin(), schedule_.lengths.begin() + turn + 1) - 1;
}

// A pile that waits for the card of a jump takes no other. Long waits are most of the jumps and few
// of those that win, so they are limited too.
void Holding::JumpsJoinTwoCardsOfThePile(int pile, Cnf& cnf) {
  const int length = deal_.rules().piles[pile].jump;
  if (length == 0) return;
  std::vector<Jump>& jumps = jumps_[pile];
  std::map<int, std::pair<int, int>> own_place;  // By the height of the landing.
  for (const int card : deal_.candidates(pile) | std::views::reverse) {
    const int low = deal_.Height(card, pile);
    const int high = low + length;
    const int from = deal_.CardAtHeight(high, pile);
    const auto offer = [&](std::pair<int, int> place, std::string_view how) {
      const Literal made =
          cnf.Variable("{} jumps back on pile {}{}", deal_.number(card), pile + 1, how);
      jumps.push_back({low, high, place, made});
      cnf.Add({~made, piles_.On(card, pile)});
      if (from != TheGameOutlook::kNoCard) cnf.Add({~made, piles_.On(from, pile)});
    };
    if (high == deal_.StartHeight(pile)) {
      if (from == TheGameOutlook::kNoCard) offer(own_place[low] = {-1, low}, "");
      continue;
    }
    if (from == TheGameOutlook::kNoCard || schedule_.FirstTurn(from) > LastTurn(card)) continue;
    const int wait = schedule_.FirstTurn(card) - schedule_.FirstTurn(from);
    if (hold_limit_ != kNoHoldLimit && wait > 2 * hold_limit_) continue;
    offer(own_place[low] = {schedule_.FirstTurn(wait > 0 ? card : from), low}, "");
    const auto above = own_place.find(high);
    if (above != own_place.end() && above->second > own_place[low] &&
        above->second.first <= LastTurn(card)) {
      offer(above->second, " after another jump");
    }
  }
  std::ranges::stable_sort(jumps, {}, &Jump::place);
}

// So the pile can always ascend from one landing to the card that the next jump starts on.
void Holding::JumpsStayNearEarlierOnes(int pile, Cnf& cnf) const {
  const std::vector<Jump>& jumps = jumps_[pile];
  for (size_t later = 0; later < jumps.size(); ++later) {
    for (const Jump& earlier : std::span(jumps).first(later)) {
      cnf.Step();
      if (earlier.low > jumps[later].high) cnf.Add({~earlier.made, ~jumps[later].made});
    }
  }
}

// It cannot follow a jump that comes after its own last turn, nor keep one waiting past that
// jump's.
void Holding::CardTakesASideOfEachJump(int card, int pile, Cnf& cnf) {
  const std::vector<Jump>& jumps = jumps_[pile];
  const int height = deal_.Height(card, pile);
  std::vector<Side>& sides = sides_[pile].emplace_back();
  bool may_precede = false;
  for (int j = 0; j < std::ssize(jumps); ++j) {
    cnf.Step();
    if (jumps[j].low > height || jumps[j].high < height) continue;
    const auto side = [&](std::string_view word) {
      return cnf.Variable("on pile {}, {} comes {} jump {}", pile + 1, deal_.number(card), word,
                          j + 1);
    };
    const bool may_follow = jumps[j].place.first <= LastTurn(card);
    may_precede |= schedule_.FirstTurn(card) <= LastTurn(deal_.CardAtHeight(jumps[j].low, pile));
    sides.push_back(
        {j, may_follow ? side("after") : kFalse, may_precede ? side("before") : kFalse});
  }
  const int count = static_cast<int>(sides.size());
  const auto after = [&](int i) { return i < count ? sides[i].after : kFalse; };
  const auto before = [&](int i) { return i >= 0 ? sides[i].before : kFalse; };
  const Literal on = piles_.On(card, pile);
  cnf.Add({~after(0), on});
  cnf.Add({~before(count - 1), on});
  if (height < deal_.StartHeight(pile)) cnf.Add({~on, after(0)});
  for (int i = 0; i < count; ++i) {
    const auto& [low, high, place, made] = jumps[sides[i].jump];
    cnf.Add({~made, ~on, after(i), before(i)});
    cnf.Add({~after(i), ~before(i)});
    cnf.Add({~after(i + 1), after(i)});
    cnf.Add({~before(i - 1), before(i)});
    cnf.Add({~after(i), after(i + 1), made});
    cnf.Add({~before(i), before(i - 1), made});
    if (height == low) {
      cnf.Add({~made, after(i)});
      cnf.Add({~made, ~after(i + 1)});
    } else if (height == high) {
      cnf.Add({~made, before(i)});
      cnf.Add({~made, ~before(i - 1)});
    }
    if (high == deal_.StartHeight(pile)) cnf.Add({~before(i)});
  }
}

// The higher of two cards comes second, unless it precedes a jump, and the lower follows that jump
// or a later one. Two jumps lead no further down than twice their length.
void Holding::ForEachWaitOn(int pile, const Wait& wait) const {
  const std::span<const int> cards = deal_.candidates(pile);
  Literals on;
  for (const int card : cards) on.push_back(piles_.On(card, pile));
  const int64_t deepest = int64_t{2} * deal_.rules().piles[pile].jump;
  for (size_t low = 0; low < cards.size(); ++low) {
    for (size_t high = low + 1; high < cards.size(); ++high) {
      const auto waits = [&](size_t one, size_t earlier, Literal unless, Literal or_unless) {
        wait(cards[one], cards[earlier], std::array{~on[one], ~on[earlier], unless, or_unless});
      };
      Literal before = kFalse;
      if (deal_.Height(cards[high], pile) - deal_.Height(cards[low], pile) <= deepest) {
        std::span<const Side> unmet = sides_[pile][high];
        for (const Side& side : sides_[pile][low]) {
          const Literal before_an_earlier = before;
          for (; !unmet.empty() && unmet.front().jump <= side.jump; unmet = unmet.subspan(1)) {
            before = unmet.front().before;
          }
          if (before == before_an_earlier) continue;
          waits(high, low, side.after, before_an_earlier);
          waits(low, high, ~side.after, ~before);
        }
      }
      waits(high, low, kFalse, before);
    }
  }
}

void Holding::ForEachWait(const Wait& wait) const {
  for (int pile = 0; pile < deal_.piles(); ++pile) ForEachWaitOn(pile, wait);
}

// For a lone player it is enough to wait for the draw, since every pair has its clause.
void Holding::CardsAreHeldWhileTheyWait(Cnf& cnf) const {
  ForEachWait([&](int card, int earlier, std::span<const Literal> unless) {
    cnf.Step();
    const int not_drawn = schedule_.FirstTurn(earlier) - 1;
    const int first = std::max(not_drawn, schedule_.FirstTurn(card));
    const int last = alone_ ? not_drawn : LastTurn(earlier) - 1;
    Literal previous = kFalse;
    for (int turn = first; turn <= last && previous != kTrue; ++turn) {
      const Literal gone = Gone(card, turn);
      if (gone != std::exchange(previous, gone)) cnf.Add({~gone, Gone(earlier, turn)}, unless);
    }
  });
}

// A card is played on the way up to the first jump that starts at or above it, among those after
// the last jump that it follows.
std::vector<int> Holding::OrderOn(int pile, const Model& model) const {
  const std::vector<Jump>& jumps = jumps_[pile];
  std::multimap<size_t, int> by_next_jump;
  for (size_t i = 0; i < sides_[pile].size(); ++i) {
    const int card = deal_.candidates(pile)[i];
    if (!model[piles_.On(card, pile)]) continue;
    size_t next = 0;
    for (const Side& side : sides_[pile][i]) {
      if (model[side.after]) next = side.jump + 1;
    }
    while (next < jumps.size() &&
           !(model[jumps[next].made] && jumps[next].high >= deal_.Height(card, pile)))
      ++next;
    by_next_jump.emplace(next, card);
  }
  std::vector<int> order;
  for (const auto& [jump, card] : by_next_jump) order.push_back(card);
  return order;
}

TheGamePlayOrder Holding::Decode(const Model& model) const {
  std::vector<TheGameOutlook::Placement> placements;
  std::vector<int> turn(deal_.cards());
  for (int pile = 0; pile < deal_.piles(); ++pile) {
    int latest = 0;
    for (const int card : OrderOn(pile, model)) {
      const int own_turn = alone_ ? gone_[card].first() : gone_[card].When(model);
      turn[card] = latest = std::max(latest, schedule_.turns_of[schedule_.owner[card]][own_turn]);
      placements.push_back({card, pile});
    }
  }
  std::ranges::stable_sort(placements, {}, [&](auto one) { return turn[one.card]; });
  return deal_.Moves(placements, alone_ ? alone_->Lengths(model) : schedule_.lengths);
}

namespace {

class TheGameHolding : public Decoder {
 public:
  TheGameHolding(const TheGameInstance& instance, const EncodingRequest& request, Cnf& cnf)
      : deal_(instance, cnf),
        piles_(deal_, request, cnf),
        holding_(deal_, piles_, request.hold_limit, cnf) {}

  PlayOrder Decode(const Model& model) const override { return holding_.Decode(model); }

 private:
  TheGameOutlook deal_;
  PileChoice piles_;
  Holding holding_;
};

}  // namespace

std::unique_ptr<Decoder> EncodeTheGameHolding(const TheGameInstance& instance,
                                              const EncodingRequest& request, Cnf& cnf) {
  return std::make_unique<TheGameHolding>(instance, request, cnf);
}

}  // namespace dealproof
