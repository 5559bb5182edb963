// The Game on monotone piles, with no variable for a move. Once each card has a pile, the order on
// each pile is known, and a card is held until those before it are played. The deal is won if no
// turn leaves too many cards held. Described for an ascending pile, beside PileChoice:
//
//   Gone(card, turn)   the card is not held after that turn
//   Jump::made         a card v lands on v + jump; the heights v..v + jump are the jump's range
//   Sides::after[j]    in the range of jump j, the card follows that jump or a higher one
//   Sides::before[j]   in the range of jump j, the card precedes that jump or a lower one
//
// A pile makes its jumps from the lowest up, and ascends between them. Every turn has the play
// number of cards, player 1 starts if any may, and the request may limit how long a card is held.
// So a model is a win, but having none proves nothing.
#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "encoder/cardinality.h"
#include "encoder/the_game/pile_choice.h"

namespace dealproof {
namespace {

// Who plays when and holds what, if every turn has the play number of cards or all that are left.
struct Schedule {
  explicit Schedule(const TheGameOutlook& deal);

  // How many of the player's turns there are, up to and including this one.
  int TurnsOf(int player, int turn) const {
    return static_cast<int>(std::ranges::upper_bound(turns_of[player], turn) -
                            turns_of[player].begin());
  }
  int FirstTurn(int card) const { return turns_of[owner[card]][first_own_turn[card]]; }

  std::vector<int> lengths;                // By turn.
  std::vector<int> kept;                   // By turn: the player's cards before the draw.
  std::vector<std::vector<int>> turns_of;  // By player.
  std::vector<int> owner;                  // By card.
  std::vector<int> first_own_turn;         // By card: an index into its owner's turns.
};

Schedule::Schedule(const TheGameOutlook& deal) : turns_of(deal.rules().players) {
  std::vector<int> held(deal.rules().players);
  const auto give_next_card = [&](int player) {
    owner.push_back(player);
    first_own_turn.push_back(static_cast<int>(turns_of[player].size()));
    ++held[player];
  };
  for (int card = 0; card < deal.cards_in_hands(); ++card) give_next_card(deal.holder(card));
  int player = deal.start().player();
  int played = deal.start().played_this_turn();
  for (int left = deal.cards(); left > 0; player = (player + 1) % deal.rules().players) {
    if (held[player] == 0 && played == 0) continue;
    turns_of[player].push_back(static_cast<int>(lengths.size()));
    lengths.push_back(std::clamp(deal.rules().play - std::exchange(played, 0), 0, held[player]));
    left -= lengths.back();
    kept.push_back(held[player] -= lengths.back());
    while (held[player] < deal.rules().hand && std::ssize(owner) < deal.cards()) {
      give_next_card(player);
    }
  }
}

class TheGameHolding : public Decoder {
 public:
  TheGameHolding(const TheGameInstance& instance, const EncodingRequest& request, Cnf& cnf)
      : deal_(instance, cnf),
        schedule_(deal_),
        alone_(deal_.rules().players == 1),
        piles_(deal_, request, cnf),
        jumps_(deal_.piles()),
        sides_(deal_.piles()) {
    CardsAreHeldForALimitedTime(request.hold_limit, cnf);
    HandsHoldNoMoreThanTheyKeep(cnf);
    for (int pile = 0; pile < deal_.piles(); ++pile) {
      cnf.Expect(std::ssize(deal_.candidates(pile)) * std::ssize(deal_.candidates(pile)) / 4);
      JumpsJoinTwoCardsOfThePile(pile, cnf);
      for (const int card : deal_.candidates(pile)) CardTakesASideOfEachJump(card, pile, cnf);
      CardsWaitForThoseBelowThem(pile, cnf);
    }
  }

  PlayOrder Decode(const Model& model) const override {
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
    return deal_.Moves(placements, schedule_.lengths);
  }

 private:
  struct Jump {
    int low;  // The heights of its range.
    int high;
    Literal made;
  };

  // Both rows run over the jumps whose range holds the card.
  struct Sides {
    Row after;
    Row before;
  };

  Literal Gone(int card, int turn) const {
    return gone_[card].By(schedule_.TurnsOf(schedule_.owner[card], turn) - 1);
  }
  int LastTurn(int card) const {
    return schedule_.turns_of[schedule_.owner[card]][gone_[card].last()];
  }

  // A lone player who has drawn the last card can play the rest in any order.
  void CardsAreHeldForALimitedTime(int limit, Cnf& cnf) {
    for (int card = 0; card < deal_.cards(); ++card) {
      const int first = schedule_.first_own_turn[card];
      int last = alone_ ? schedule_.first_own_turn.back()
                        : static_cast<int>(schedule_.turns_of[schedule_.owner[card]].size()) - 1;
      if (limit != kNoHoldLimit) last = std::min(last, first + limit - 1);
      gone_.emplace_back(cnf, first, last, false,
                         fmt::format("{} is not held after its player's turn", deal_.number(card)));
    }
  }

  // A lone player with more cards to play than the turn needs just plays them later. With others
  // waiting for those cards, the count must be exact.
  void HandsHoldNoMoreThanTheyKeep(Cnf& cnf) const {
    std::vector<Literals> held(schedule_.kept.size());
    for (int card = 0; card < deal_.cards(); ++card) {
      for (int own = gone_[card].first(); own < gone_[card].last(); ++own) {
        held[schedule_.turns_of[schedule_.owner[card]][own]].push_back(~gone_[card].By(own));
      }
    }
    for (size_t turn = 0; turn < held.size(); ++turn) {
      const int kept = schedule_.kept[turn];
      if (alone_ && std::ssize(held[turn]) <= kept) continue;
      const Count count = Count::Of(cnf, held[turn], kept + 1,
                                    alone_ ? Count::Kind::kUpperBound : Count::Kind::kExact);
      cnf.Add({count.AtMost(kept)});
      if (!alone_) cnf.Add({count.AtLeast(kept)});
    }
  }

  void JumpsJoinTwoCardsOfThePile(int pile, Cnf& cnf) {
    const int length = deal_.rules().piles[pile].jump;
    if (length == 0) return;
    for (const int card : deal_.candidates(pile)) {
      const int low = deal_.Height(card, pile);
      const int high = low + length;
      const int from = deal_.CardAtHeight(high, pile);
      const bool from_card = from != TheGameOutlook::kNoCard && high > deal_.StartHeight(pile) &&
                             schedule_.FirstTurn(from) <= LastTurn(card);
      if (!from_card && high != deal_.StartHeight(pile)) continue;
      const Literal made = cnf.Variable("{} jumps back on pile {}", deal_.number(card), pile + 1);
      jumps_[pile].push_back({low, high, made});
      cnf.Add({~made, piles_.On(card, pile)});
      if (from_card) cnf.Add({~made, piles_.On(from, pile)});
    }
  }

  void CardTakesASideOfEachJump(int card, int pile, Cnf& cnf) {
    const std::vector<Jump>& jumps = jumps_[pile];
    const int height = deal_.Height(card, pile);
    const int first = std::ranges::lower_bound(jumps, height, {}, &Jump::high) - jumps.begin();
    const int last = std::ranges::upper_bound(jumps, height, {}, &Jump::low) - jumps.begin() - 1;
    const auto side = [&](std::string_view word) {
      return Row(cnf, first, last,
                 fmt::format("on pile {}, {} comes {} jump", pile + 1, deal_.number(card), word));
    };
    const auto& [after, before] = sides_[pile].emplace_back(Sides{side("after"), side("before")});
    const Literal on = piles_.On(card, pile);
    cnf.Add({~after[first], on});
    cnf.Add({~before[last], on});
    if (height < deal_.StartHeight(pile)) cnf.Add({~on, after[first]});
    for (int j = first; j <= last; ++j) {
      const Literal made = jumps[j].made;
      cnf.Add({~made, ~on, after[j], before[j]});
      cnf.Add({~after[j], ~before[j]});
      cnf.Add({~after[j + 1], after[j]});
      cnf.Add({~before[j - 1], before[j]});
      cnf.Add({~after[j], after[j + 1], made});
      cnf.Add({~before[j], before[j - 1], made});
      if (height == jumps[j].low) cnf.Add({~made, after[j]});
      if (height == jumps[j].high) cnf.Add({~made, before[j]});
      if (jumps[j].high == deal_.StartHeight(pile)) cnf.Add({~before[j]});
    }
  }

  // The higher of two cards comes second, unless it precedes a jump that the lower follows.
  void CardsWaitForThoseBelowThem(int pile, Cnf& cnf) const {
    const std::span<const int> cards = deal_.candidates(pile);
    for (size_t low = 0; low < cards.size(); ++low) {
      const Row& low_after = sides_[pile][low].after;
      for (size_t high = low + 1; high < cards.size(); ++high) {
        const Row& high_before = sides_[pile][high].before;
        int j = high_before.first();
        for (; j <= low_after.last(); ++j) {
          Waits(cards[high], cards[low], pile, low_after[j], high_before[j - 1], cnf);
          Waits(cards[low], cards[high], pile, ~low_after[j], ~high_before[j], cnf);
        }
        Waits(cards[high], cards[low], pile, kFalse, high_before[j - 1], cnf);
      }
    }
  }

  // With both on the pile, `card` is held as long as `earlier` is, unless either literal holds.
  // For a lone player it is enough to wait for the draw, since every such pair has its clause.
  void Waits(int card, int earlier, int pile, Literal unless, Literal or_unless, Cnf& cnf) const {
    cnf.Step();
    const int not_drawn = schedule_.FirstTurn(earlier) - 1;
    const int first = std::max(not_drawn, schedule_.FirstTurn(card));
    const int last = alone_ ? not_drawn : LastTurn(earlier) - 1;
    Literal previous = kFalse;
    for (int turn = first; turn <= last && previous != kTrue; ++turn) {
      const Literal gone = Gone(card, turn);
      if (gone == std::exchange(previous, gone)) continue;
      cnf.Add({~piles_.On(card, pile), ~piles_.On(earlier, pile), ~gone, Gone(earlier, turn),
               unless, or_unless});
    }
  }

  std::vector<int> OrderOn(int pile, const Model& model) const {
    std::vector<int> made_below = {0};  // By jump.
    for (const Jump& jump : jumps_[pile])
      made_below.push_back(made_below.back() + model[jump.made]);
    std::multimap<int, int> by_jumps_followed;
    for (size_t i = 0; i < sides_[pile].size(); ++i) {
      const int card = deal_.candidates(pile)[i];
      if (!model[piles_.On(card, pile)]) continue;
      const Row& after = sides_[pile][i].after;
      int j = after.first();
      while (model[after[j]]) ++j;
      by_jumps_followed.emplace(made_below[j], card);
    }
    std::vector<int> order;
    for (const auto& [jumps, card] : by_jumps_followed) order.push_back(card);
    return order;
  }

  TheGameOutlook deal_;
  Schedule schedule_;
  bool alone_;
  PileChoice piles_;
  std::vector<Ladder> gone_;               // By card, over its owner's turns.
  std::vector<std::vector<Jump>> jumps_;   // By pile, then height.
  std::vector<std::vector<Sides>> sides_;  // By pile, in the order of its candidates.
};

}  // namespace

std::string HoldingObstacle(const TheGameInstance& instance) {
  const std::vector<Pile>& piles = instance.rules().piles;
  const auto graph = std::ranges::find(piles, PileKind::kGraph, &Pile::kind);
  if (graph == piles.end()) return "";
  return fmt::format("pile {} is a graph, not ascending or descending", graph - piles.begin() + 1);
}

std::unique_ptr<Decoder> EncodeTheGameHolding(const TheGameInstance& instance,
                                              const EncodingRequest& request, Cnf& cnf) {
  return std::make_unique<TheGameHolding>(instance, request, cnf);
}

}  // namespace dealproof
