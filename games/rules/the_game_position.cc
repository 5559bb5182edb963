#include "games/rules/the_game_position.h"

#include <algorithm>

namespace dealproof {

TheGamePosition::TheGamePosition(const TheGameInstance& instance)
    : instance_(&instance),
      tops_(instance.rules().piles.size(), kEmptyPile),
      hand_sizes_(instance.rules().players),
      hands_(instance.rules().players),
      choosing_first_player_(instance.rules().first_player == kAnyPlayer),
      cards_left_(static_cast<int>(instance.deck().size())) {
  if (const std::optional<TheGameStart>& start = instance.start()) {
    tops_ = start->tops;
    hands_ = start->hands;
    played_this_turn_ = start->played;
    for (size_t player = 0; player < hands_.size(); ++player) {
      cards_left_ += hand_sizes_[player] = static_cast<int>(hands_[player].size());
    }
  } else {
    for (int player = 0; player < instance.rules().players; ++player) Refill(player);
    if (!choosing_first_player_) player_ = instance.rules().first_player - 1;
    PassOverEmptyHands();
  }
  for (const TheGameMove& move : instance.history()) {
    if (move.turn != turn_) EndTurn();
    Play(move.card, move.pile - 1);
  }
  if (instance.turn_ended()) EndTurn();
}

const std::vector<std::vector<int>>& TheGamePosition::hands() const {
  if (played_since_look_.empty()) return hands_;
  std::ranges::sort(played_since_look_);
  const auto played = [&](int card) {
    return std::ranges::binary_search(played_since_look_, card);
  };
  for (size_t player = 0; player < hands_.size(); ++player) {
    if (std::ssize(hands_[player]) > hand_sizes_[player]) std::erase_if(hands_[player], played);
  }
  played_since_look_.clear();
  return hands_;
}

std::vector<int> TheGamePosition::Movers() const {
  if (!choosing_first_player_) return {player_};
  std::vector<int> movers;
  for (int player = 0; player < instance_->rules().players; ++player) {
    if (hand_sizes_[player] > 0) movers.push_back(player);
  }
  return movers;
}

void TheGamePosition::ChooseMover(int player) {
  player_ = player;
  choosing_first_player_ = false;
}

int TheGamePosition::TurnMinimum() const {
  const TheGameRules& rules = instance_->rules();
  const int minimum = drawn_ == std::ssize(instance_->deck()) ? rules.endgame_minimum : rules.play;
  return std::min(minimum, TurnMaximum());
}

int TheGamePosition::TurnMaximum() const {
  const TheGameRules& rules = instance_->rules();
  const int held_at_start = hand_sizes_[player_] + played_this_turn_;
  return rules.play_rule == PlayRule::kExactly ? std::min(rules.play, held_at_start)
                                               : held_at_start;
}

bool TheGamePosition::CanPlay(int card, int pile) const {
  return played_this_turn_ < TurnMaximum() &&
         instance_->rules().piles[pile].Accepts(card, tops_[pile]);
}

TheGameMove TheGamePosition::Play(int card, int pile) {
  for (int player = 0; choosing_first_player_ && player < std::ssize(hands_); ++player) {
    if (std::ranges::count(hands_[player], card) > 0) ChooseMover(player);
  }
  played_since_look_.push_back(card);
  --hand_sizes_[player_];
  tops_[pile] = card;
  ++played_this_turn_;
  --cards_left_;
  return {turn_, card, pile + 1, player_ + 1};
}

void TheGamePosition::EndTurn() {
  Refill(player_);
  played_this_turn_ = 0;
  ++turn_;
  player_ = (player_ + 1) % instance_->rules().players;
  PassOverEmptyHands();
}

void TheGamePosition::PassOverEmptyHands() {
  while (cards_left_ > 0 && hand_sizes_[player_] == 0) {
    player_ = (player_ + 1) % instance_->rules().players;
  }
}

void TheGamePosition::Refill(int player) {
  for (int& size = hand_sizes_[player];
       size < instance_->rules().hand && drawn_ < std::ssize(instance_->deck()); ++size) {
    hands_[player].push_back(instance_->deck()[drawn_++]);
  }
}

}  // namespace dealproof
