#include "encoder/the_game/paths.h"

#include <algorithm>

#include "encoder/acyclic.h"
#include "encoder/cardinality.h"

namespace dealproof {
namespace {

constexpr int kNoCard = TheGameOutlook::kNoCard;
constexpr int kInNoSet = -1;

}  // namespace

PilePaths::PilePaths(const TheGameOutlook& deal, const EncodingRequest& request, Cnf& cnf)
    : deal_(deal), piles_(deal, request, cnf), onto_(deal.cards() + deal.piles()) {
  for (int pile = 0; pile < deal.piles(); ++pile) ListLandings(pile, cnf);
  EachCardLandsOnACardOfItsOwn(cnf);
  LandingKeepsThePile(cnf);
  NoTwoCardsLandOnEachOther(cnf);
}

void PilePaths::ListLandings(int pile, Cnf& cnf) {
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
void PilePaths::EachCardLandsOnACardOfItsOwn(Cnf& cnf) {
  std::vector<Literals> choices(deal_.cards());
  std::vector<Literals> ends(deal_.piles());
  for (int under = 0; under < std::ssize(onto_); ++under) {
    const Literal is_end = ends_.emplace_back(cnf.Auxiliary());
    Literals carried = {is_end};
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
      ends[pile].push_back(cnf.Both(is_end, on));
    }
  }
  for (const Literals& unders : choices) AddExactlyOne(cnf, unders);
  for (const Literals& of_pile : ends) AddExactlyOne(cnf, of_pile);
}

void PilePaths::LandingKeepsThePile(Cnf& cnf) const {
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

void PilePaths::NoTwoCardsLandOnEachOther(Cnf& cnf) const {
  for (int under = 0; under < deal_.cards(); ++under) {
    for (const auto& [card, landing] : onto_[under]) {
      const auto back = onto_[card].find(under);
      if (card < under && back != onto_[card].end())
        cnf.Add({~landing.chosen, ~back->second.chosen});
    }
  }
}

void PilePaths::ForbidAllCycles(Cnf& cnf) const {
  std::vector<Arc> arcs;
  for (int under = 0; under < deal_.cards(); ++under) {
    for (const auto& [card, landing] : onto_[under]) arcs.push_back({under, card, landing.chosen});
  }
  ForbidCycles(cnf, deal_.cards(), arcs);
}

bool PilePaths::ForbidCyclesOf(const Model& model, Cnf& cnf) const {
  constexpr int kUnmet = -2;
  std::vector<int> cycle_of(onto_.size(), kUnmet);
  for (int pile = 0; pile < deal_.piles(); ++pile) {
    cycle_of[Foot(pile)] = kInNoSet;
    for (const int card : Path(pile, model)) cycle_of[card] = kInNoSet;
  }
  int cycles = 0;
  for (int first = 0; first < deal_.cards(); ++first) {
    if (cycle_of[first] != kUnmet) continue;
    for (int card = first; cycle_of[card] == kUnmet; card = CardOn(card, model)) {
      cycle_of[card] = cycles;
    }
    ++cycles;
  }
  SomePathEntersAndLeavesEach(cycle_of, cycles, cnf);
  if (cycles > 1) {
    for (int& cycle : cycle_of) cycle = std::min(cycle, 0);
    SomePathEntersAndLeavesEach(cycle_of, 1, cnf);
  }
  return cycles > 0;
}

// Of any set of cards, the first to be played lands outside the set. The last carries a card from
// outside it, or ends its pile.
void PilePaths::SomePathEntersAndLeavesEach(std::span<const int> set_of, int sets, Cnf& cnf) const {
  std::vector<Literals> entries(sets);
  std::vector<Literals> exits(sets);
  for (int under = 0; under < std::ssize(onto_); ++under) {
    const int from = set_of[under];
    if (from != kInNoSet) exits[from].push_back(ends_[under]);
    for (const auto& [card, landing] : onto_[under]) {
      if (set_of[card] == from) continue;
      if (from != kInNoSet) exits[from].push_back(landing.chosen);
      if (set_of[card] != kInNoSet) entries[set_of[card]].push_back(landing.chosen);
    }
  }
  for (int set = 0; set < sets; ++set) {
    cnf.Add({}, entries[set]);
    cnf.Add({}, exits[set]);
  }
}

int PilePaths::CardOn(int under, const Model& model) const {
  for (const auto& [card, landing] : onto_[under]) {
    if (model[landing.chosen]) return card;
  }
  return kNoCard;
}

std::vector<int> PilePaths::Path(int pile, const Model& model) const {
  std::vector<int> cards;
  for (int card = CardOn(Foot(pile), model); card != kNoCard; card = CardOn(card, model)) {
    cards.push_back(card);
  }
  return cards;
}

}  // namespace dealproof
