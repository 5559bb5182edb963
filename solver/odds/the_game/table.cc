#include "solver/odds/the_game/table.h"

#include <algorithm>
#include <climits>
#include <utility>

#include "games/rules/the_game_position.h"

namespace dealproof::odds {

TheGameTable::TheGameTable(const TheGameInstance& deal, std::span<const int> forgotten) {
  const TheGamePosition position(deal);
  hands_ = position.hands();
  deck_.assign(deal.deck().rbegin(), deal.deck().rend() - position.drawn());
  view_ = {.rules = &deal.rules(),
           .tops = position.tops(),
           .deck = static_cast<int>(deck_.size()),
           .turn = position.turn(),
           .played = position.played_this_turn(),
           .unseen = std::vector<uint8_t>(deal.card_count())};
  for (std::vector<int>& hand : hands_) {
    std::ranges::sort(hand);
    view_.hand_sizes.push_back(static_cast<int>(hand.size()));
    SetUnseen(hand, true);
  }
  SetUnseen(deck_, true);
  SetUnseen(forgotten, true);
  view_.player = position.player();
  view_.hand.swap(hands_[view_.player]);
  SetUnseen(view_.hand, false);
}

TheGameTable::TheGameTable(const TheGameView& view, Random& random)
    : view_(view), hands_(view.hand_sizes.size()) {
  for (int i = 0; i < std::ssize(view.unseen); ++i) {
    if (view.unseen[i] != 0) deck_.push_back(view.rules->cards.lowest + i);
  }
  random.Shuffle(deck_);
  for (int player = 0; player < std::ssize(hands_); ++player) {
    if (player == view.player) continue;
    hands_[player].assign(deck_.end() - view.hand_sizes[player], deck_.end());
    deck_.resize(deck_.size() - view.hand_sizes[player]);
    std::ranges::sort(hands_[player]);
  }
  deck_.resize(view.deck);
}

TheGameInstance TheGameTable::AsPosition() const {
  TheGameStart start = {view_.tops, hands_, view_.played};
  start.hands[view_.player] = view_.hand;
  std::ranges::rotate(start.hands, start.hands.begin() + view_.player);
  TheGameRules rules = *view_.rules;
  rules.first_player = 1;
  return {std::move(rules),
          std::move(start),
          {deck_.rbegin(), deck_.rend()},
          {INT_MAX, INT_MAX, INT_MAX, kMostPlayers}};
}

void TheGameTable::Take(TheGameStep step) {
  if (step != kEndOfTurn) return view_.Play(step);
  for (int& size = view_.hand_sizes[view_.player]; size < view_.rules->hand && view_.deck > 0;
       ++size, --view_.deck) {
    view_.hand.insert(std::ranges::lower_bound(view_.hand, deck_.back()), deck_.back());
    SetUnseen({&deck_.back(), 1}, false);
    deck_.pop_back();
  }
  view_.played = 0;
  ++view_.turn;
  int next = view_.player;
  do {
    next = (next + 1) % view_.rules->players;
  } while (view_.hand_sizes[next] == 0 && next != view_.player);
  PassTo(next);
}

void TheGameTable::PassTo(int player) {
  if (player == view_.player) return;
  SetUnseen(view_.hand, true);
  view_.hand.swap(hands_[std::exchange(view_.player, player)]);
  view_.hand.swap(hands_[player]);
  SetUnseen(view_.hand, false);
}

void TheGameTable::SetUnseen(std::span<const int> cards, bool unseen) {
  for (const int card : cards) view_.unseen[card - view_.rules->cards.lowest] = unseen ? 1 : 0;
  view_.unseen_count += (unseen ? 1 : -1) * static_cast<int>(cards.size());
}

}  // namespace dealproof::odds
