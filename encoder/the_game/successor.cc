// The Game for one player, as a cover of the cards by one path in each pile's graph. Given the
// paths, a card is ready as soon as it and all the cards under it are drawn, and playing the cards
// in the order in which they become ready is best. So the deal is won if each turn finds enough
// ready cards. Beside PileChoice:
//
//   Landing::chosen       the card lands directly on that card, or is a pile's next card
//   ready_[card].By(j)    the card is ready once j cards are drawn
//   TurnOption::taken     a turn of that length starts when so many cards are drawn
#include <algorithm>
#include <array>
#include <map>
#include <string>

#include "encoder/acyclic.h"
#include "encoder/cardinality.h"
#include "encoder/the_game/pile_choice.h"

namespace dealproof {
namespace {

class TheGameSuccessor : public Decoder {
 public:
  TheGameSuccessor(const TheGameInstance& instance, const EncodingRequest& request, Cnf& cnf)
      : deal_(instance, cnf), piles_(deal_, request, cnf), onto_(deal_.cards() + deal_.piles()) {
    for (int pile = 0; pile < deal_.piles(); ++pile) ListLandings(pile, cnf);
    EachCardLandsOnACardOfItsOwn(cnf);
    LandingKeepsThePile(cnf);
    NoCardLiesUnderItself(cnf);
    CardsAreReadyAfterThoseUnderThem(cnf);
    TurnsFindReadyCards(cnf);
  }

  PlayOrder Decode(const Model& model) const override {
    std::vector<TheGameOutlook::Placement> placements;
    std::vector<int> ready(deal_.cards());
    for (int pile = 0; pile < deal_.piles(); ++pile) {
      for (int card = CardOn(Foot(pile), model); card != kNoCard; card = CardOn(card, model)) {
        placements.push_back({card, pile});
        ready[card] = ready_[card].When(model);
      }
    }
    std::ranges::stable_sort(placements, {}, [&](auto one) { return ready[one.card]; });
    return deal_.Moves(placements, TurnLengths(model));
  }

 private:
  static constexpr int kNoCard = TheGameOutlook::kNoCard;

  struct Landing {
    Literal chosen;
    std::vector<int> piles;  // Those that allow it.
  };

  struct TurnOption {
    int length;
    Literal taken;
  };

  // What a pile's next card lands on. These vertices follow the cards.
  int Foot(int pile) const { return deal_.cards() + pile; }

  void ListLandings(int pile, Cnf& cnf) {
    const Pile& rule = deal_.rules().piles[pile];
    const auto allow = [&](int under, int card) {
      const auto [landing, is_new] = onto_[under].try_emplace(card);
      if (is_new) {
        landing->second.chosen =
            under == Foot(pile)
                ? cnf.Variable("{} is the next card on pile {}", deal_.number(card), pile + 1)
                : cnf.Variable("{} lands on {}", deal_.number(card), deal_.number(under));
      }
      cnf.Step();
      landing->second.piles.push_back(pile);
    };
    const auto list_onto = [&](int under, int top) {
      for (const Edge edge : rule.EdgesFrom(top)) {
        if (const int card = deal_.CardNumbered(edge.to); card != kNoCard) allow(under, card);
      }
      if (rule.kind == PileKind::kGraph) return;
      for (const int card : deal_.candidates(pile)) {
        if (rule.Accepts(deal_.number(card), top)) allow(under, card);
      }
    };
    if (rule.kind != PileKind::kGraph) {
      monotone_landings_ +=
          std::ssize(deal_.candidates(pile)) * std::ssize(deal_.candidates(pile)) / 2;
      cnf.Expect(monotone_landings_);
    }
    list_onto(Foot(pile), deal_.start().tops()[pile]);
    for (const int card : deal_.candidates(pile)) list_onto(card, deal_.number(card));
  }

  // Each path has one end, so with few piles nearly every card carries another. Saying so is what
  // lets propagation find a card that would be stranded.
  void EachCardLandsOnACardOfItsOwn(Cnf& cnf) const {
    std::vector<Literals> choices(deal_.cards());
    std::vector<Literals> ends(deal_.piles());
    for (int under = 0; under < std::ssize(onto_); ++under) {
      Literals carried = {cnf.Auxiliary()};
      const Literal is_end = carried.front();
      for (const auto& [card, landing] : onto_[under]) {
        choices[card].push_back(landing.chosen);
        carried.push_back(landing.chosen);
      }
      AddExactlyOne(cnf, carried);
      if (under >= deal_.cards()) {
        ends[under - deal_.cards()].push_back(is_end);
        continue;
      }
      for (const auto [pile, on] : piles_.options(under)) {
        ends[pile].push_back(~cnf.AnyOf(std::array{~is_end, ~on}));
      }
    }
    for (const Literals& unders : choices) AddExactlyOne(cnf, unders);
    for (const Literals& of_pile : ends) AddExactlyOne(cnf, of_pile);
  }

  void LandingKeepsThePile(Cnf& cnf) const {
    for (int under = 0; under < std::ssize(onto_); ++under) {
      for (const auto& [card, landing] : onto_[under]) {
        Literals allowed;
        for (const int pile : landing.piles) {
          allowed.push_back(piles_.On(card, pile));
          if (under >= deal_.cards()) continue;
          cnf.Add({~landing.chosen, ~piles_.On(card, pile), piles_.On(under, pile)});
          cnf.Add({~landing.chosen, piles_.On(card, pile), ~piles_.On(under, pile)});
        }
        cnf.Add({~landing.chosen}, allowed);
      }
    }
  }

  void NoCardLiesUnderItself(Cnf& cnf) const {
    std::vector<Arc> arcs;
    for (int under = 0; under < deal_.cards(); ++under) {
      for (const auto& [card, landing] : onto_[under])
        arcs.push_back({under, card, landing.chosen});
    }
    ForbidCycles(cnf, deal_.cards(), arcs);
  }

  // For each card, the draws for the last-drawn card that can lie under it, itself included.
  std::vector<int> MostDrawsWaitedFor(Cnf& cnf) const {
    std::vector<int> most(deal_.cards(), -1);
    for (int source = deal_.cards() - 1; source >= 0; --source) {
      for (std::vector<int> open = {source}; !open.empty();) {
        cnf.Step();
        const int under = open.back();
        open.pop_back();
        if (most[under] >= 0) continue;
        most[under] = deal_.draws_for(source);
        for (const auto& [card, landing] : onto_[under]) open.push_back(card);
      }
    }
    return most;
  }

  void CardsAreReadyAfterThoseUnderThem(Cnf& cnf) {
    const std::vector<int> most = MostDrawsWaitedFor(cnf);
    for (int card = 0; card < deal_.cards(); ++card) {
      ready_.emplace_back(
          cnf, deal_.draws_for(card), most[card], false,
          fmt::format("{} is ready when the cards drawn number", deal_.number(card)), 0);
    }
    for (int under = 0; under < deal_.cards(); ++under) {
      for (const auto& [card, landing] : onto_[under]) {
        const int first = std::max(ready_[card].first(), ready_[under].first() - 1);
        for (int drawn = first; drawn < ready_[under].last(); ++drawn) {
          cnf.Add({~landing.chosen, ~ready_[card].By(drawn), ready_[under].By(drawn)});
        }
      }
    }
  }

  // A turn can play the whole hand but for the cards that are not ready. One that could be cut into
  // two legal turns is never needed, and with the deck empty every card is ready.
  void TurnsFindReadyCards(Cnf& cnf) {
    const TheGameRules& rules = deal_.rules();
    const int deck = deal_.cards_in_deck();
    std::vector<Literals> waiting(deck);
    for (const Ladder& ready : ready_) {
      for (int drawn = ready.first(); drawn < ready.last(); ++drawn) {
        waiting[drawn].push_back(~ready.By(drawn));
      }
    }
    turns_.resize(deck);
    std::vector<Literals> arrivals(deck);
    for (int drawn = 0; drawn < deck; ++drawn) {
      const Literal starts = drawn == 0 ? kTrue : cnf.AnyOf(arrivals[drawn]);
      if (starts == kFalse) continue;
      const int shortest = std::max(rules.play, drawn == 0 ? deal_.start().played_this_turn() : 0);
      const int longest = rules.play_rule == PlayRule::kExactly
                              ? rules.play
                              : std::min(rules.hand, shortest + rules.play - 1);
      const Count unready =
          Count::Of(cnf, waiting[drawn], rules.hand - shortest + 1, Count::Kind::kUpperBound);
      Literals options;
      for (int length = shortest; length <= longest; ++length) {
        const Literal taken = cnf.Variable("a turn of {} starts with {} drawn", length, drawn);
        turns_[drawn].push_back({length, taken});
        options.push_back(taken);
        cnf.Add({~taken, unready.AtMost(rules.hand - length)});
        if (drawn + length < deck) arrivals[drawn + length].push_back(taken);
      }
      cnf.Add({~starts}, options);
    }
  }

  int CardOn(int under, const Model& model) const {
    for (const auto& [card, landing] : onto_[under]) {
      if (model[landing.chosen]) return card;
    }
    return kNoCard;
  }

  std::vector<int> TurnLengths(const Model& model) const {
    std::vector<int> lengths;
    for (int drawn = 0; drawn < deal_.cards_in_deck(); drawn += lengths.back()) {
      const auto taken = [&](TurnOption option) { return model[option.taken]; };
      lengths.push_back(std::ranges::find_if(turns_[drawn], taken)->length);
    }
    if (lengths.empty()) lengths.push_back(deal_.start().TurnMaximum());
    lengths.front() -= deal_.start().played_this_turn();
    return lengths;
  }

  TheGameOutlook deal_;
  PileChoice piles_;
  std::vector<std::map<int, Landing>> onto_;  // By the card or foot under, then by the card.
  int64_t monotone_landings_ = 0;
  std::vector<Ladder> ready_;
  std::vector<std::vector<TurnOption>> turns_;  // By the number of cards drawn.
};

}  // namespace

std::string TheGameSuccessorObstacle(const TheGameInstance& instance) {
  const int players = instance.rules().players;
  return players == 1 ? "" : fmt::format("it has {} players, not one", players);
}

std::unique_ptr<Decoder> EncodeTheGameSuccessor(const TheGameInstance& instance,
                                                const EncodingRequest& request, Cnf& cnf) {
  return std::make_unique<TheGameSuccessor>(instance, request, cnf);
}

}  // namespace dealproof
