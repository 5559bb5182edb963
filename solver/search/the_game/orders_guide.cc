#include "solver/search/the_game/orders_guide.h"

#include <algorithm>

#include "solver/search/the_game/rough_log.h"

namespace dealproof::the_game {
namespace {

constexpr int kGone = -1;
constexpr int kUndrawn = -2;

constexpr double kLeastChance = 0.02;  // The samples rule nothing out.
constexpr float kJumpWeight = 2;
constexpr float kStranding = 30;

}  // namespace

OrdersGuide::OrdersGuide(const StateGraph& graph, const Orders& orders)
    : graph_(graph),
      orders_(orders),
      pile_(graph.twins()[0]),
      worth_of_card_(graph.cards() + 1),
      worth_of_jump_(graph.cards() + 1),
      holder_(graph.cards() + 1 + pile_.jump, kGone) {}

void OrdersGuide::TurnToMove(int move) {
  move_ = move;
  const double each = 1.0 / orders_.samples();
  for (int height = 1; height <= graph_.cards(); ++height) {
    const auto [taken, jumped] = orders_.From(move)[height];
    worth_of_card_[height] =
        RoughLog(taken * each + kLeastChance) - RoughLog(1 - taken * each + kLeastChance);
    worth_of_jump_[height] = -kJumpWeight * RoughLog(1 - jumped * each + kLeastChance);
  }
}

// The mover will draw a card for each one played in this turn, the next included.
void OrdersGuide::FindHolders(State state) {
  std::ranges::fill(holder_, kGone);
  const TheGameRules& rules = graph_.rules();
  for (int player = 0; player < rules.players; ++player) {
    for (const int card : graph_.HandOf(state, player))
      holder_[graph_.Height(pile_, card)] = player;
  }
  int owed = rules.hand - static_cast<int>(graph_.Hand(state).size()) + 1;
  for (const int card : graph_.Undrawn(state)) {
    holder_[graph_.Height(pile_, card)] = owed-- > 0 ? StateGraph::Mover(state) : kUndrawn;
  }
  deck_is_empty_ = graph_.Undrawn(state).empty();
}

// Once the deck is empty, players who run out of cards are passed over.
inline bool OrdersGuide::MayJumpTo(int height) const {
  const int from = holder_[height + pile_.jump];
  const int to = holder_[height];
  if (from == kGone || to == kGone) return false;
  return from == kUndrawn || to == kUndrawn || to == from || to == from + 1 ||
         to == from + 1 - graph_.rules().players || deck_is_empty_;
}

inline float OrdersGuide::Worth(int height) const {
  return worth_of_card_[height] + (MayJumpTo(height) ? worth_of_jump_[height] : 0);
}

// The rule of stranded.h, without the jumps that are in the wrong hands.
bool OrdersGuide::Strands(int top) const {
  int reach = top;
  for (int height = top - 1; height >= std::max(lowest_, reach - pile_.jump); --height) {
    if (MayJumpTo(height)) reach = height;
  }
  return reach > lowest_;
}

void OrdersGuide::RateTops(State state, int move, float /*merit*/, std::span<float> merits,
                           EffortMeter& meter) {
  if (move + 1 != move_) TurnToMove(move + 1);
  FindHolders(state);
  merits[0] = 0;
  top_ = graph_.Heights(state)[0];
  for (int height = graph_.cards(); height > 0; --height) {
    if (holder_[height] == kGone) continue;
    merits[0] += Worth(height);
    lowest_ = height;
  }
  meter.Exert(graph_.cards());
}

void OrdersGuide::RateCards(const Twins& /*twins*/, std::span<const int32_t> cards,
                            std::span<float> merits) const {
  for (size_t i = 0; i < cards.size(); ++i) {
    const int height = graph_.Height(pile_, cards[i]);
    if (height < top_ && height != top_ - pile_.jump) continue;
    merits[i] = -Worth(height) - (Strands(height) ? kStranding : 0);
  }
}

}  // namespace dealproof::the_game
