#include "solver/search/the_game/guide.h"

#include <algorithm>
#include <ranges>

namespace dealproof::the_game {

void ThriftyGuide::RateTops(State state, int /*move*/, float merit, std::span<float> merits,
                            EffortMeter& meter) {
  for (int slot = 0; slot < graph_.piles(); ++slot) {
    const bool monotone = graph_.TwinsOf(slot).kind != PileKind::kGraph;
    merits[slot] = merit + static_cast<float>(monotone ? graph_.Heights(state)[slot] : 0);
  }
  if (!graph_.has_graph_pile()) return;
  ways_in_.assign(graph_.cards() + 1, 0);
  for (const Twins& twins : graph_.twins()) {
    for (const Edge edge : twins.pile->edges) {
      ways_in_[graph_.CardOf(edge.to)] += graph_.Unplayed(state, graph_.CardOf(edge.from));
    }
    meter.Exert(std::ssize(twins.pile->edges));
  }
}

void ThriftyGuide::RateCards(const Twins& twins, std::span<const int32_t> cards,
                             std::span<float> merits) const {
  for (size_t i = 0; i < cards.size(); ++i) {
    const bool monotone = twins.kind != PileKind::kGraph;
    merits[i] = -static_cast<float>(monotone ? graph_.Height(twins, cards[i]) : ways_in_[cards[i]]);
  }
}

inline bool ForecastGuide::Unplayed(int card) const {
  return card > 0 && card <= graph_.cards() && graph_.Unplayed(state_, card);
}

// In mid-turn, the cards that the player is about to draw count as held. Pairs of later cards are
// left out, since all states have them.
float ForecastGuide::Burden() const {
  const int distance = ratings_.pair_distance();
  const size_t owed = graph_.rules().hand - graph_.Hand(state_).size();
  const std::span<const int> undrawn = graph_.Undrawn(state_);
  float burden = 0;
  const auto hold = [&](int card) {
    burden += ratings_.Burden(card) - (Unplayed(card - distance) ? ratings_.Relief(card) : 0);
    const int partner = card + distance;
    if (partner <= graph_.cards() && graph_.CardsAfter(partner) + owed < undrawn.size()) {
      burden -= ratings_.Relief(partner);
    }
  };
  // From the mover on, so that the rounding does not depend on how the players are numbered.
  for (int later = 0, players = graph_.rules().players; later < players; ++later) {
    const int player = StateGraph::Mover(state_) + later;
    std::ranges::for_each(graph_.HandOf(state_, player - (player < players ? 0 : players)), hold);
  }
  std::ranges::for_each(undrawn | std::views::take(owed), hold);
  return burden;
}

float ForecastGuide::Worth(const Twins& twins, int top) const {
  const int ahead = twins.kind == PileKind::kAscending ? twins.jump : -twins.jump;
  return ratings_.Worth(&twins - graph_.twins().data(), top, Unplayed(top + ahead),
                        Unplayed(top - ahead));
}

void ForecastGuide::RateTops(State state, int move, float /*merit*/, std::span<float> merits,
                             EffortMeter& /*meter*/) {
  ratings_.TurnTo(move);
  state_ = state;
  float whole = -Burden();
  for (int slot = 0; slot < graph_.piles(); ++slot) {
    const Twins& twins = graph_.TwinsOf(slot);
    merits[slot] = Worth(twins, graph_.Height(twins, graph_.Heights(state)[slot]));
    whole += merits[slot];
  }
  for (float& merit : merits) merit = whole - merit;
}

void ForecastGuide::RateCards(const Twins& twins, std::span<const int32_t> cards,
                              std::span<float> merits) const {
  const int distance = ratings_.pair_distance();
  for (size_t i = 0; i < cards.size(); ++i) {
    const int card = cards[i];
    merits[i] = Worth(twins, card) + ratings_.Burden(card) -
                (Unplayed(card - distance) ? ratings_.Relief(card) : 0) -
                (Unplayed(card + distance) ? ratings_.Relief(card + distance) : 0);
  }
}

}  // namespace dealproof::the_game
