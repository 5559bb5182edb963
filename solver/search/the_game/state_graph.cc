#include "solver/search/the_game/state_graph.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "games/rules/the_game_position.h"
#include "solver/fault.h"

namespace dealproof::the_game {

StateGraph::StateGraph(const TheGameInstance& instance, TurnEnds turn_ends)
    : instance_(instance),
      turn_ends_(turn_ends),
      cards_(instance.card_count()),
      below_lowest_(rules().cards.lowest - 1),
      hand_size_(std::min(rules().hand, cards_)),
      unplayed_at_(kHands + rules().players * (hand_size_ + 1) + 1),
      heights_at_(unplayed_at_ + cards_ / 32 + 1),
      place_in_deck_(cards_ + 1) {
  NumberDeck();
  GroupTwins();
  ReadStart();
}

// A stated position reads as a deal in which the cards that are gone came first, then the hands.
void StateGraph::NumberDeck() {
  deck_.reserve(cards_);
  if (instance_.start()) {
    for (const std::vector<int>& hand : instance_.start()->hands) {
      deck_.insert(deck_.end(), hand.begin(), hand.end());
    }
  }
  deck_.insert(deck_.end(), instance_.deck().begin(), instance_.deck().end());
  deck_.insert(deck_.begin(), cards_ - deck_.size(), kEmptyPile);
  for (int place = 0; place < cards_; ++place) {
    deck_[place] = CardOf(deck_[place]);
    place_in_deck_[deck_[place]] = place;
  }
}

void StateGraph::ReadStart() {
  const TheGamePosition position(instance_);
  cards_left_ = position.cards_left();
  owed_at_start_ = std::max(0, position.TurnMinimum() - position.played_this_turn());
  start_.resize(size());
  start_[kDrawn] = cards_ - static_cast<int>(instance_.deck().size()) + position.drawn();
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
  std::for_each(deck_.begin() + start_[kDrawn], deck_.end(), mark_unplayed);
  int32_t* heights = &start_[heights_at_];
  for (const Twins& twins : twins_) {
    for (int slot = twins.begin; slot < twins.end; ++slot) {
      heights[slot] = HeightOfTop(twins, position.tops()[pile_of_slot_[slot]]);
    }
    std::sort(heights + twins.begin, heights + twins.end);
  }

  if (turn_ends_ != TurnEnds::kAll && OpenTurns::Suit(rules(), position.played_this_turn())) {
    open_turns_.emplace(rules().play, position.played_this_turn());
    start_[unplayed_at_ - 1] = open_turns_->AtStart();
    start_[kPlayedThisTurn] = 0;
    Refill(start_.data());
    start_[kDrawn] = cards_ - cards_left_ + hand_size_;
  }
  for (const int player : position.Movers()) {
    const int held = static_cast<int>(HandOf(start(), player).size());
    const TurnChoice choice = Choice(start_[kDrawn], start_[kPlayedThisTurn], held);
    if (choice.end) openings_.push_back({player, true});
    if (choice.stay) openings_.push_back({player, false});
  }
}

void StateGraph::GroupTwins() {
  const std::vector<Pile>& all = rules().piles;
  pile_of_slot_.resize(all.size());
  std::iota(pile_of_slot_.begin(), pile_of_slot_.end(), 0);
  std::ranges::sort(pile_of_slot_, {}, [&](const int& pile) {
    return std::tie(all[pile].kind, all[pile].jump, all[pile].edges, pile);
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

// Each card past the deal is drawn for one that was played. It then waits while the other players
// have their turns, which are of the minimum or more until the deck runs out.
int StateGraph::EarliestMove(int card) const {
  const int place = place_in_deck_[card];
  if (place < start_[kDrawn]) return 0;
  const int drawn_for = place - rules().players * hand_size_ - (cards_ - cards_left_);
  const int wait = std::min((rules().players - 1) * rules().play, cards_ - 1 - place);
  return std::max(0, drawn_for + 1 + wait);
}

std::span<const int32_t> StateGraph::Playable(State state) const {
  std::span<const int32_t> hand = Hand(state);
  while (open_turns_ && !hand.empty() &&
         !OpenTurns::Allow(TurnCounts(state), DrawnSince(hand.back(), state[kDrawn]))) {
    hand = hand.first(hand.size() - 1);
  }
  return hand;
}

TurnChoice StateGraph::Choice(int drawn, int played, int held) const {
  if (open_turns_) return {.stay = true};
  if (held == 0 || (rules().play_rule == PlayRule::kExactly && played == rules().play)) {
    return {.end = true};
  }
  if (drawn < cards_) return {.end = played >= rules().play, .stay = true};
  // With no deck, a lone player gains nothing by ending a turn.
  const bool worth_ending = rules().players > 1 || turn_ends_ == TurnEnds::kAll;
  return {.end = worth_ending && played >= rules().endgame_minimum, .stay = true};
}

TurnChoice StateGraph::ChoiceAfterCard(State state) const {
  return Choice(state[kDrawn], state[kPlayedThisTurn] + 1,
                static_cast<int>(Hand(state).size()) - 1);
}

void StateGraph::WriteOpening(Opening opening, int32_t* state) const {
  std::ranges::copy(start_, state);
  state[kPlayer] = opening.player;
  if (opening.ends_turn) EndTurn(state);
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
  SetHeight(after, step.slot, step.card);

  if (open_turns_) {
    const int drawn = state[kDrawn];
    after[unplayed_at_ - 1] = open_turns_->After(TurnCounts(state), DrawnSince(step.card, drawn));
    Refill(after);
    after[kDrawn] = drawn + 1;
    return;
  }
  after[kPlayedThisTurn] = std::min(after[kPlayedThisTurn] + 1, rules().play);
  if (step.ends_turn) EndTurn(after);
}

void StateGraph::SetHeight(int32_t* state, int slot, int card) const {
  const Twins& twins = TwinsOf(slot);
  const int height = Height(twins, card);
  int32_t* heights = state + heights_at_;
  for (; slot + 1 < twins.end && heights[slot + 1] < height; ++slot) {
    heights[slot] = heights[slot + 1];
  }
  for (; slot > twins.begin && heights[slot - 1] > height; --slot) {
    heights[slot] = heights[slot - 1];
  }
  heights[slot] = height;
}

void StateGraph::Refill(int32_t* state) const {
  int32_t* hand = HandAt(state, state[kPlayer]);
  while (hand[0] < hand_size_ && state[kDrawn] < cards_) hand[++hand[0]] = deck_[state[kDrawn]++];
}

void StateGraph::EndTurn(int32_t* state) const {
  Refill(state);
  state[kPlayedThisTurn] = 0;
  const int players = rules().players;
  for (int passed = 0; passed < players; ++passed) {
    if (++state[kPlayer] == players) state[kPlayer] = 0;
    if (!Hand(state).empty()) break;
  }
}

void StateGraph::CloseTurns(Path& path) const {
  std::vector<int> drawn_since;
  drawn_since.reserve(path.steps.size());
  for (int drawn = start_[kDrawn]; const Step step : path.steps) {
    drawn_since.push_back(DrawnSince(step.card, drawn++));
  }
  const std::vector<bool> begins_turn = open_turns_->Close(drawn_since);
  path.ends_first_turn = begins_turn[0];
  for (size_t move = 1; move < path.steps.size(); ++move) {
    path.steps[move - 1].ends_turn = begins_turn[move];
  }
}

TheGamePlayOrder StateGraph::PlayOrderOf(Path path) const {
  if (path.steps.empty()) return {};
  if (open_turns_) CloseTurns(path);
  TheGamePosition position(instance_);
  if (path.ends_first_turn) position.EndTurn();
  // Which pile is in a slot follows from keeping twins in the order that the states do.
  std::vector<int> piles = pile_of_slot_;
  const auto order_of = [&](const Twins& twins) {
    return [&](int pile) { return std::pair(HeightOfTop(twins, position.tops()[pile]), -pile); };
  };
  for (const Twins& twins : twins_) {
    std::ranges::sort(piles.begin() + twins.begin, piles.begin() + twins.end, {}, order_of(twins));
  }
  TheGamePlayOrder moves;
  moves.reserve(path.steps.size());
  for (const Step step : path.steps) {
    const Twins& twins = TwinsOf(step.slot);
    const int pile = piles[step.slot];
    Ensure(EarliestMove(step.card) <= std::ssize(moves), "no card is played before it can arrive");
    moves.push_back(position.Play(Number(step.card), pile));
    piles.erase(piles.begin() + step.slot);
    const auto order = order_of(twins);
    const auto first = piles.begin() + twins.begin;
    piles.insert(std::ranges::upper_bound(first, first + twins.size() - 1, order(pile), {}, order),
                 pile);
    if (step.ends_turn) position.EndTurn();
  }
  return moves;
}

}  // namespace dealproof::the_game
