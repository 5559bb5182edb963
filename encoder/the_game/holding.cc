// The Game on monotone piles, with no variable for a move. Once each card has a pile, the order on
// each pile is known, and a card is held until those before it are played. The deal is won if no
// turn leaves too many cards held. Described for an ascending pile, beside PileChoice:
//
//   Gone(card, turn)   the card is not held after that turn
//   Jump::made         a card v lands on v + jump; the heights v..v + jump are the jump's range
//   late_[card]        in a range, the card is played after the jump
//
// Every turn has the play number of cards, a pile's ranges never overlap, and the request may limit
// how long a card is held. So a model is a win, but having none proves nothing.
#include <algorithm>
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
        jumps_(deal_.piles()) {
    CardsAreHeldForALimitedTime(request.hold_limit, cnf);
    HandsHoldNoMoreThanTheyKeep(cnf);
    for (int pile = 0; pile < deal_.piles(); ++pile) {
      cnf.Expect(std::ssize(deal_.candidates(pile)) * std::ssize(deal_.candidates(pile)) / 4);
      JumpsJoinTwoCardsOfThePile(pile, cnf);
      RangesAreDisjoint(pile, cnf);
      CardsBelowTheTopNeedAJump(pile, cnf);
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

  Literal Gone(int card, int turn) const {
    return gone_[card].By(schedule_.TurnsOf(schedule_.owner[card], turn) - 1);
  }
  int LastTurn(int card) const {
    return schedule_.turns_of[schedule_.owner[card]][gone_[card].last()];
  }

  // The jumps whose range holds both heights.
  std::span<const Jump> JumpsOver(int pile, int low, int high) const {
    const auto begin = std::ranges::lower_bound(jumps_[pile], high, {}, &Jump::high);
    return {begin, std::ranges::upper_bound(begin, jumps_[pile].end(), low, {}, &Jump::low)};
  }
  static Literals Made(std::span<const Jump> jumps) {
    Literals made;
    for (const Jump& jump : jumps) made.push_back(jump.made);
    return made;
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
      late_.push_back(cnf.Variable("{} comes after a jump over it", deal_.number(card)));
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
      cnf.Add({~made, late_[card]});
      if (!from_card) continue;
      cnf.Add({~made, piles_.On(from, pile)});
      cnf.Add({~made, ~late_[from]});
    }
  }

  void RangesAreDisjoint(int pile, Cnf& cnf) const {
    for (const Jump& jump : jumps_[pile]) {
      for (const Jump& other : JumpsOver(pile, jump.low - 1, jump.low)) {
        cnf.Add({~jump.made, ~other.made});
      }
    }
  }

  void CardsBelowTheTopNeedAJump(int pile, Cnf& cnf) const {
    const int top = deal_.StartHeight(pile);
    for (const int card : deal_.candidates(pile)) {
      if (deal_.Height(card, pile) > top) break;
      cnf.Add({~piles_.On(card, pile), late_[card]});
      cnf.Add({~piles_.On(card, pile)}, Made(JumpsOver(pile, deal_.Height(card, pile), top)));
    }
  }

  // The higher of two cards comes second, unless they share a range and only the lower is late.
  void CardsWaitForThoseBelowThem(int pile, Cnf& cnf) const {
    const std::span<const int> cards = deal_.candidates(pile);
    for (size_t i = 0; i < cards.size(); ++i) {
      for (const int high : cards.subspan(i + 1)) {
        const int low = cards[i];
        const auto jumps = JumpsOver(pile, deal_.Height(low, pile), deal_.Height(high, pile));
        Waits(high, low, pile, Made(jumps), cnf);
        if (jumps.empty()) continue;
        Waits(high, low, pile, {late_[low]}, cnf);
        Waits(high, low, pile, {~late_[high]}, cnf);
        for (const Jump& jump : jumps) {
          Waits(low, high, pile, {~jump.made, ~late_[low], late_[high]}, cnf);
        }
      }
    }
  }

  // With both on the pile, `card` is held as long as `earlier` is, unless one of `unless` holds.
  // For a lone player it is enough to wait for the draw, since every such pair has its clause.
  void Waits(int card, int earlier, int pile, const Literals& unless, Cnf& cnf) const {
    cnf.Step();
    const int not_drawn = schedule_.FirstTurn(earlier) - 1;
    const int first = std::max(not_drawn, schedule_.FirstTurn(card));
    const int last = alone_ ? not_drawn : LastTurn(earlier) - 1;
    Literal previous = kFalse;
    for (int turn = first; turn <= last && previous != kTrue; ++turn) {
      const Literal gone = Gone(card, turn);
      if (gone == std::exchange(previous, gone)) continue;
      cnf.Add({~piles_.On(card, pile), ~piles_.On(earlier, pile), ~gone, Gone(earlier, turn)},
              unless);
    }
  }

  std::vector<int> OrderOn(int pile, const Model& model) const {
    std::vector<int> order;
    for (const int card : deal_.candidates(pile)) {
      if (model[piles_.On(card, pile)]) order.push_back(card);
    }
    const auto height = [&](int card) { return deal_.Height(card, pile); };
    auto rest = order.begin();
    for (const Jump& jump : jumps_[pile]) {
      if (!model[jump.made]) continue;
      const auto begin = std::ranges::lower_bound(rest, order.end(), jump.low, {}, height);
      rest = std::ranges::upper_bound(begin, order.end(), jump.high, {}, height);
      std::stable_partition(begin, rest, [&](int card) { return !model[late_[card]]; });
    }
    return order;
  }

  TheGameOutlook deal_;
  Schedule schedule_;
  bool alone_;
  PileChoice piles_;
  std::vector<Ladder> gone_;  // By card, over its owner's turns.
  Literals late_;
  std::vector<std::vector<Jump>> jumps_;  // By pile, then height.
};

}  // namespace

std::string HoldingObstacle(const Instance& instance) {
  const std::vector<Pile>& piles = std::get<TheGameInstance>(instance).rules().piles;
  const auto graph = std::ranges::find(piles, PileKind::kGraph, &Pile::kind);
  if (graph == piles.end()) return "";
  return fmt::format("pile {} is a graph, not ascending or descending", graph - piles.begin() + 1);
}

std::unique_ptr<Decoder> EncodeTheGameHolding(const Instance& instance,
                                              const EncodingRequest& request, Cnf& cnf) {
  return std::make_unique<TheGameHolding>(std::get<TheGameInstance>(instance), request, cnf);
}

}  // namespace dealproof
