// The Game, move by move, for any piles and any number of players. Beside the variables of
// Timeline, PileChoice and Turns:
//
//   uses_[pile][move]   the move is made on that pile
//
// and the top of each pile after each move: one variable for each card on a graph pile, and on a
// monotone pile the order encoding, "the top is at least this high".
//
// That is complete, but a solver must choose among the many orders that come to the same thing, and
// finds no win of a full deck. Under a hold limit the CNF also has the clauses of Holding, which
// fix the order on each pile, and is restricted as those are.
#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "encoder/cardinality.h"
#include "encoder/the_game/holding.h"
#include "encoder/the_game/pile_choice.h"
#include "encoder/the_game/turns.h"
#include "encoder/timeline.h"

namespace dealproof {
namespace {

// For each card, the first move at which some pile can take it: on a graph pile it comes after a
// card that it may land on, which is a shortest-path problem.
std::vector<int> FirstMoves(const TheGameOutlook& deal, const Turns& turns, Cnf& cnf) {
  std::vector<int> first(deal.cards(), deal.cards());
  std::multimap<int, int> open;  // Cards by their first move.
  const auto offer = [&](int card, int move) {
    cnf.Step();
    if (card == TheGameOutlook::kNoCard) return;
    move = std::max(move, turns.FirstMoveOf(card));
    if (move >= first[card]) return;
    first[card] = move;
    open.emplace(move, card);
  };
  for (int pile = 0; pile < deal.piles(); ++pile) {
    const Pile& rule = deal.rules().piles[pile];
    for (const Edge edge : rule.EdgesFrom(deal.start().tops()[pile])) {
      offer(deal.CardNumbered(edge.to), 0);
    }
    if (rule.kind == PileKind::kGraph) continue;
    for (const int card : deal.candidates(pile)) offer(card, 0);
  }
  for (; !open.empty(); open.erase(open.begin())) {
    const auto [move, card] = *open.begin();
    if (move > first[card]) continue;
    for (const Pile& rule : deal.rules().piles) {
      cnf.Step();
      for (const Edge edge : rule.EdgesFrom(deal.number(card))) {
        offer(deal.CardNumbered(edge.to), move + 1);
      }
    }
  }
  return first;
}

std::vector<Timeline::Window> MoveWindows(const TheGameOutlook& deal, const Turns& turns,
                                          const std::optional<Holding>& holding, Cnf& cnf) {
  std::vector<Timeline::Window> windows;
  for (const int first : FirstMoves(deal, turns, cnf)) {
    const int card = static_cast<int>(windows.size());
    int last = turns.LastMoveOf(card);
    if (holding) last = std::min(last, holding->LastMove(card));
    windows.push_back({std::to_string(deal.number(card)), first, last});
  }
  return windows;
}

class TheGameTimeIndexed : public Decoder {
 public:
  TheGameTimeIndexed(const TheGameInstance& instance, const EncodingRequest& request, Cnf& cnf)
      : deal_(instance, cnf),
        piles_(deal_, request, cnf),
        turns_(deal_, request.symmetry_breaking, cnf),
        holding_(HoldingIfLimited(request.hold_limit, cnf)),
        time_(cnf, MoveWindows(deal_, turns_, holding_, cnf), request.goal == Goal::kScore) {
    turns_.CardsComeFromThePlayersHand(time_, cnf);
    EachMoveUsesItsCardsPile(cnf);
    for (int pile = 0; pile < deal_.piles(); ++pile) {
      if (deal_.rules().piles[pile].kind == PileKind::kGraph) {
        PileFollowsItsGraph(pile, cnf);
      } else {
        PileAscendsOrJumps(pile, cnf);
      }
    }
    if (request.symmetry_breaking) TurnsVisitPilesInOrder(cnf);
    if (holding_) MovesKeepTheOrderOfHolding(cnf);
  }

  PlayOrder Decode(const Model& model) const override {
    std::vector<TheGameOutlook::Placement> placements;
    for (const int card : time_.Decode(model)) {
      placements.push_back({card, piles_.PileOf(card, model)});
    }
    return deal_.Moves(placements, turns_.Lengths(model));
  }

  Literal CardsLeftAtMost(int cards) const override {
    return time_.Made(deal_.cards() - cards - 1);
  }

 private:
  // The literal for "the top is at least this high", by height. Above the last entry it is false.
  using Heights = std::map<int, Literal>;

  static Literal AtLeast(const Heights& heights, int height) {
    const auto found = heights.lower_bound(height);
    return found == heights.end() ? kFalse : found->second;
  }

  std::optional<Holding> HoldingIfLimited(int hold_limit, Cnf& cnf) const {
    if (hold_limit == kNoHoldLimit) return std::nullopt;
    return Holding(deal_, piles_, hold_limit, cnf);
  }

  // Holding's own clauses settle the pairs whose moves cannot overlap.
  void MovesKeepTheOrderOfHolding(Cnf& cnf) const {
    holding_->ForEachWait([&](int card, int earlier, std::span<const Literal> unless) {
      cnf.Step();
      const int last = std::min(time_.last(card), time_.last(earlier));
      for (int move = std::max(time_.first(card), time_.first(earlier)); move <= last; ++move) {
        cnf.Add({~time_.By(card, move), time_.By(earlier, move - 1)}, unless);
      }
    });
  }

  void EachMoveUsesItsCardsPile(Cnf& cnf) {
    for (int pile = 0; pile < deal_.piles(); ++pile) {
      uses_.emplace_back(cnf, 0, time_.moves() - 1, fmt::format("pile {} takes move", pile + 1));
    }
    for (int move = 0; move < time_.moves(); ++move) {
      Literals choices = {~time_.Made(move)};
      for (const Row& uses : uses_) choices.push_back(uses[move]);
      AddExactlyOne(cnf, choices);
    }
    for (int card = 0; card < deal_.cards(); ++card) {
      Literals options;
      for (const auto [pile, chosen] : piles_.options(card)) {
        options.push_back(chosen);
        cnf.Add({~chosen, time_.Played(card)});
        for (int move = time_.first(card); move <= time_.last(card); ++move) {
          cnf.Add({~time_.At(card, move), ~chosen, uses_[pile][move]});
          cnf.Add({~time_.At(card, move), chosen, ~uses_[pile][move]});
        }
      }
      cnf.Add({~time_.Played(card)}, options);
    }
  }

  // Heights that the pile cannot have yet get no variable.
  Heights HeightsAfter(int pile, int move, Cnf& cnf) const {
    Heights heights;
    const auto add = [&](int height) {
      const bool ascends = deal_.rules().piles[pile].kind == PileKind::kAscending;
      heights[height] = cnf.Variable("after move {}, pile {} shows {} or {}", move + 1, pile + 1,
                                     std::abs(height), ascends ? "more" : "less");
    };
    add(deal_.StartHeight(pile));
    for (const int card : deal_.candidates(pile)) {
      if (time_.first(card) <= move) add(deal_.Height(card, pile));
    }
    Literal lower = kTrue;
    for (const auto& [height, reached] : heights) {
      cnf.Add({~reached, lower});
      lower = reached;
    }
    cnf.Add({heights.begin()->second});
    return heights;
  }

  void PileAscendsOrJumps(int pile, Cnf& cnf) const {
    const int jump = deal_.rules().piles[pile].jump;
    Heights before = {{deal_.StartHeight(pile), kTrue}};
    for (int move = 0; move < time_.moves(); ++move) {
      Heights after = HeightsAfter(pile, move, cnf);
      for (const auto& [height, reached] : after) {
        cnf.Add({uses_[pile][move], ~AtLeast(before, height), reached});
        cnf.Add({uses_[pile][move], AtLeast(before, height), ~reached});
      }
      for (const int card : deal_.candidates(pile)) {
        const Literal at = time_.At(card, move);
        if (at == kFalse) continue;
        const Literal on = piles_.On(card, pile);
        const int height = deal_.Height(card, pile);
        cnf.Add({~at, ~on, AtLeast(after, height)});
        cnf.Add({~at, ~on, ~AtLeast(after, height + 1)});
        cnf.Add({~at, ~on, ~AtLeast(before, height + 1), AtLeast(before, height + jump)});
        cnf.Add({~at, ~on, ~AtLeast(before, height + jump + 1)});
      }
      before = std::move(after);
    }
  }

  // A top needs a reason, and a card needs a top. Nothing forces a top to be true.
  void PileFollowsItsGraph(int pile, Cnf& cnf) const {
    const int start = deal_.start().tops()[pile];
    const int last = time_.moves() - 1;
    std::map<int, std::vector<const Row*>> lands_on;  // By the card's number.
    std::map<int, Row> shows;                         // By the top's number, before each move.
    const auto add_top = [&](int number, int first) -> const Row& {
      const std::string meaning = fmt::format("pile {} shows {} before move", pile + 1, number);
      const Row& row = shows[number] = Row(cnf, first, last, meaning);
      for (const Edge edge : deal_.rules().piles[pile].EdgesFrom(number)) {
        lands_on[edge.to].push_back(&row);
      }
      return row;
    };
    const Row& untouched = add_top(start, 0);
    for (int move = 0; move < last; ++move) {
      cnf.Add({~untouched[move + 1], untouched[move]});
      cnf.Add({~untouched[move + 1], ~uses_[pile][move]});
    }
    for (const int card : deal_.candidates(pile)) {
      const Row& top = add_top(deal_.number(card), time_.first(card) + 1);
      for (int move = time_.first(card); move < last; ++move) {
        cnf.Add({~top[move + 1], piles_.On(card, pile)});
        cnf.Add({~top[move + 1], time_.At(card, move), top[move]});
        cnf.Add({~top[move + 1], time_.At(card, move), ~uses_[pile][move]});
      }
    }
    for (const int card : deal_.candidates(pile)) {
      for (int move = time_.first(card); move <= time_.last(card); ++move) {
        Literals tops;
        for (const Row* top : lands_on[deal_.number(card)]) tops.push_back((*top)[move]);
        cnf.Add({~time_.At(card, move), ~piles_.On(card, pile)}, tops);
      }
    }
  }

  // Moves of one turn on different piles commute.
  void TurnsVisitPilesInOrder(Cnf& cnf) const {
    for (int move = 0; move + 1 < time_.moves(); ++move) {
      Literal on_an_earlier_pile = kFalse;
      for (const Row& uses : uses_) {
        cnf.Add({turns_.Ends(move), ~uses[move], ~on_an_earlier_pile});
        on_an_earlier_pile = cnf.AnyOf(std::array{on_an_earlier_pile, uses[move + 1]});
      }
    }
  }

  TheGameOutlook deal_;
  PileChoice piles_;
  Turns turns_;
  std::optional<Holding> holding_;
  Timeline time_;
  std::vector<Row> uses_;
};

}  // namespace

std::unique_ptr<Decoder> EncodeTheGameTimeIndexed(const TheGameInstance& instance,
                                                  const EncodingRequest& request, Cnf& cnf) {
  return std::make_unique<TheGameTimeIndexed>(instance, request, cnf);
}

}  // namespace dealproof
