#include "encoder/the_game/deadlines.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

namespace dealproof {

Deadlines::Deadlines(const TheGameOutlook& deal, const PilePaths& paths, Cnf& cnf)
    : deal_(deal),
      paths_(paths),
      turns_(deal, cnf),
      latest_(deal.cards(), -1),
      unders_(deal.cards()) {
  FindLatestReadyTimes(cnf);
  for (int under = 0; under < deal.cards(); ++under) {
    for (const auto& [card, landing] : paths.onto(under))
      unders_[card].emplace_back(under, landing.chosen);
  }
}

// For each card, the draws for the last-drawn card that can lie under it, itself included.
void Deadlines::FindLatestReadyTimes(Cnf& cnf) {
  for (int source = deal_.cards() - 1; source >= 0; --source) {
    for (std::vector<int> open = {source}; !open.empty();) {
      cnf.Step();
      const int under = open.back();
      open.pop_back();
      if (latest_[under] >= 0) continue;
      latest_[under] = deal_.draws_for(source);
      for (const auto& [card, landing] : paths_.onto(under)) open.push_back(card);
    }
  }
}

// Cards before the last `reach` that were drawn pass for ready, which only helps the player.
void Deadlines::TurnFindsReadyCards(int drawn, int reach, Cnf& cnf) {
  const auto stated = stated_.insert_or_assign(drawn, Stated{reach}).first;
  std::map<int, Literal>& waits = stated->second.waits;
  const int undrawn = deal_.cards_in_hands() + drawn;
  Literals waiting;
  for (int card = std::max(0, undrawn - reach); card < undrawn; ++card) {
    cnf.Step();
    if (latest_[card] <= drawn) continue;
    waiting.push_back(waits[card] =
                          cnf.Variable("{} is not ready with {} drawn", deal_.number(card), drawn));
  }
  for (const auto& [card, unready] : waits) {
    for (const auto& [under, chosen] : unders_[card]) {
      const auto found = waits.find(under);
      const Literal under_unready =
          found == waits.end() ? Literal::Constant(under >= undrawn) : found->second;
      cnf.Add({~chosen, ~under_unready, unready});
    }
  }
  const auto waited_before = [&](const Stated& earlier, const Stated& later) {
    for (const auto& [card, still] : later.waits) {
      const auto then = earlier.waits.find(card);
      if (then != earlier.waits.end()) cnf.Add({~still, then->second});
    }
  };
  if (stated != stated_.begin()) waited_before(std::prev(stated)->second, stated->second);
  if (std::next(stated) != stated_.end()) waited_before(stated->second, std::next(stated)->second);
  turns_.FindsReadyCards(drawn, waiting, cnf);
}

void Deadlines::StateAll(Cnf& cnf) {
  const std::vector<int> most_waiting = CountWaiting(latest_);
  for (int drawn = 0; drawn < deal_.cards_in_deck(); ++drawn) {
    if (turns_.MayLackCards(drawn, most_waiting[drawn]))
      TurnFindsReadyCards(drawn, deal_.cards(), cnf);
  }
}

// Cards that wait for long make a whole stretch of turns miss their deadlines. The first of them
// finds those cards among the last few drawn, so it is the cheapest to state. Each time that it is
// missed again, it looks twice as far back.
void Deadlines::StateMissed(const Model& model, Cnf& cnf) {
  const std::vector<int> waiting = CountWaiting(ReadyTimes(model));
  const int hand = deal_.rules().hand;
  bool in_a_stretch = false;
  for (int drawn = 0; drawn < deal_.cards_in_deck(); drawn += turns_.Length(drawn, model)) {
    const bool missed = waiting[drawn] + turns_.Length(drawn, model) > hand;
    if (std::exchange(in_a_stretch, missed) || !missed) continue;
    const auto stated = stated_.find(drawn);
    int reach = stated == stated_.end() ? hand : stated->second.reach;
    const int64_t clauses = cnf.size().clauses;
    do {
      TurnFindsReadyCards(drawn, reach *= 2, cnf);
    } while (cnf.size().clauses == clauses && reach < deal_.cards());
  }
}

// By the number of cards drawn.
std::vector<int> Deadlines::CountWaiting(std::span<const int> ready) const {
  std::vector<int> waiting(deal_.cards_in_deck() + 1);
  for (int card = 0; card < deal_.cards(); ++card) {
    ++waiting[deal_.draws_for(card)];
    --waiting[ready[card]];
  }
  std::partial_sum(waiting.begin(), waiting.end(), waiting.begin());
  return waiting;
}

std::vector<int> Deadlines::ReadyTimes(const Model& model) const {
  std::vector<int> ready(deal_.cards());
  for (int pile = 0; pile < deal_.piles(); ++pile) {
    for (int latest = 0; const int card : paths_.Path(pile, model)) {
      ready[card] = latest = std::max(latest, deal_.draws_for(card));
    }
  }
  return ready;
}

}  // namespace dealproof
