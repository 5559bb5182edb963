#include "encoder/the_game/schedule.h"

#include <utility>

namespace dealproof {

Schedule::Schedule(const TheGameOutlook& deal) : turns_of(deal.rules().players) {
  if (deal.rules().players == 1) {
    for (int drawn = 0; drawn <= deal.cards_in_deck(); ++drawn) turns_of[0].push_back(drawn);
    for (int card = 0; card < deal.cards(); ++card) first_own_turn.push_back(deal.draws_for(card));
    owner.resize(deal.cards());
    return;
  }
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

}  // namespace dealproof
