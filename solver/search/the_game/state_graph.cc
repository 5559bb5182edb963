#include "solver/search/the_game/state_graph.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "games/rules/the_game_position.h"

namespace dealproof::the_game {

StateGraph::StateGraph(const TheGameInstance& instance)
    : instance_(instance),
      cards_(instance.card_count()),
      below_lowest_(rules().cards.lowest - 1),
      hand_size_(std::min(rules().hand, cards_)),
      unplayed_at_(kHands + rules().players * (hand_size_ + 1)),
      heights_at_(unplayed_at_ + cards_ / 32 + 1),
      deck_(cards_),
      place_in_deck_(cards_ + 1) {
  for (int place = 0; place < cards_; ++place) {
    deck_[place] = CardOf(instance.deck()[place]);
    place_in_deck_[deck_[place]] = place;
  }
  GroupTwins();

  const TheGamePosition position(instance);
  cards_left_ = position.cards_left();
  start_.resize(size());
  start_[kDrawn] = position.drawn();
  start_[kPlayer] = position.player();
  // Past the minimum, the cards already played make no difference to the rest of the turn.
  start_[kPlayedThisTurn] = std::min(position.played_this_turn(), rules().play);
  const auto mark_unplayed = [&](int card) {
    start_[unplayed_at_ + (card >> 5)] |= 1 << (card & 31);
  };
  for (int player = 0; player < rules().players; ++player) {
    int32_t* hand = HandAt(start_.data(), player);
    for (const int number : position.hands()[player]) {
      hand[++hand[0]] = CardOf(number);
      mark_unplayed(CardOf(number));
    }
  }
  std::for_each(deck_.begin() + position.drawn(), deck_.end(), mark_unplayed);
  int32_t* heights = &start_[heights_at_];
  for (const Twins& twins : twins_) {
    for (int slot = twins.begin; slot < twins.end; ++slot) {
      const int top = position.tops()[pile_of_slot_[slot]];
      heights[slot] = top == kEmptyPile ? 0 : Height(twins, CardOf(top));
    }
    std::sort(heights + twins.begin, heights + twins.end);
  }
}

void StateGraph::GroupTwins() {
  const std::vector<Pile>& all = rules().piles;
  pile_of_slot_.resize(all.size());
  std::iota(pile_of_slot_.begin(), pile_of_slot_.end(), 0);
  std::ranges::stable_sort(pile_of_slot_, {}, [&](int pile) {
    return std::tie(all[pile].kind, all[pile].jump, all[pile].edges);
  });
  for (int slot = 0; slot < piles(); ++slot) {
    const Pile& pile = all[pile_of_slot_[slot]];
    if (twins_.empty() || *twins_.back().pile != pile) {
      twins_.push_back({pile.kind, pile.jump < cards_ ? pile.jump : 0, slot, slot, &pile});
    }
    ++twins_.back().end;
    twins_of_slot_.push_back(static_cast<int>(twins_.size()) - 1);
  }
}

int StateGraph::EarliestMove(int card) const {
  if (place_in_deck_[card] < start_[kDrawn]) return 0;
  // Each card past the deal is drawn for one that was played.
  const int played_before = cards_ - cards_left_;
  return std::max(0, place_in_deck_[card] + 1 - rules().players * hand_size_ - played_before);
}

// A lone player gains nothing by a turn of twice the minimum: as two turns, the same cards can be
// played and the same cards are drawn. Once the deck is empty, where such a player's turns end
// makes no difference at all.
TurnChoice StateGraph::Choice(int drawn, int played, int held) const {
  const int play = rules().play;
  if (held == 0 || (rules().play_rule == PlayRule::kExactly && played == play)) {
    return {.end = true};
  }
  const bool alone = rules().players == 1;
  if (drawn == cards_) return {.end = !alone && played >= rules().endgame_minimum, .stay = true};
  return {.end = played >= play, .stay = !alone || played < 2 * play - 1};
}

// Counts of a turn's cards that lead to the same choices are stored as one.
int StateGraph::Remembered(int drawn, int played) const {
  if (rules().play_rule == PlayRule::kExactly) return played;
  if (rules().players > 1) return std::min(played, rules().play);
  return drawn == cards_ ? 0 : played;
}

TurnChoice StateGraph::StartChoice() const {
  const State start = start_.data();
  return Choice(start[kDrawn], start[kPlayedThisTurn], static_cast<int>(Hand(start).size()));
}

TurnChoice StateGraph::ChoiceAfterCard(State state) const {
  return Choice(state[kDrawn], state[kPlayedThisTurn] + 1,
                static_cast<int>(Hand(state).size()) - 1);
}

void StateGraph::WriteStart(bool end_turn, int32_t* state) const {
  std::ranges::copy(start_, state);
  if (end_turn) EndTurn(state);
}

void StateGraph::WriteAfter(State state, Step step, int32_t* after) const {
  std::copy_n(state, size(), after);
  int32_t* hand = HandAt(after, after[kPlayer]);
  int kept = 1;
  for (int i = 1, held = hand[0]; i <= held; ++i) {
    hand[kept] = hand[i];
    kept += hand[i] != step.card;
  }
  hand[hand[0]--] = 0;
  after[unplayed_at_ + (step.card >> 5)] &= ~(1 << (step.card & 31));

  int slot = step.slot;
  const Twins& twins = TwinsOf(slot);
  const int height = Height(twins, step.card);
  int32_t* heights = after + heights_at_;
  for (; slot + 1 < twins.end && heights[slot + 1] < height; ++slot) {
    heights[slot] = heights[slot + 1];
  }
  for (; slot > twins.begin && heights[slot - 1] > height; --slot) {
    heights[slot] = heights[slot - 1];
  }
  heights[slot] = height;

  after[kPlayedThisTurn] = Remembered(after[kDrawn], after[kPlayedThisTurn] + 1);
  if (step.ends_turn) EndTurn(after);
}

void StateGraph::EndTurn(int32_t* state) const {
  int32_t* hand = HandAt(state, state[kPlayer]);
  while (hand[0] < hand_size_ && state[kDrawn] < cards_) hand[++hand[0]] = deck_[state[kDrawn]++];
  state[kPlayedThisTurn] = 0;
  const int players = rules().players;
  for (int passed = 0; passed < players; ++passed) {
    if (++state[kPlayer] == players) state[kPlayer] = 0;
    if (!Hand(state).empty()) break;
  }
}

TheGamePlayOrder StateGraph::PlayOrderOf(bool end_first_turn, std::span<const Step> steps) const {
  TheGamePosition position(instance_);
  if (end_first_turn) position.EndTurn();
  // Which pile is in which slot follows from sorting each set of twins as the states do.
  std::vector<int> piles = pile_of_slot_;
  TheGamePlayOrder moves;
  moves.reserve(steps.size());
  for (const Step step : steps) {
    const Twins& twins = TwinsOf(step.slot);
    const auto height = [&](int pile) {
      const int top = position.tops()[pile];
      return top == kEmptyPile ? 0 : Height(twins, CardOf(top));
    };
    std::ranges::sort(piles.begin() + twins.begin, piles.begin() + twins.end, {},
                      [&](int pile) { return std::pair(height(pile), -pile); });
    moves.push_back(position.Play(Number(step.card), piles[step.slot]));
    if (step.ends_turn) position.EndTurn();
  }
  return moves;
}

}  // namespace dealproof::the_game
