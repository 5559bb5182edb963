#include "encoder/the_game/turns.h"

#include <algorithm>

#include "encoder/cardinality.h"

namespace dealproof {

Turns::Turns(const TheGameOutlook& deal, bool symmetry_breaking, Cnf& cnf)
    : deal_(deal),
      moves_(deal.cards()),
      played_(deal.start().played_this_turn()),
      longest_(deal.rules().play_rule == PlayRule::kExactly ? deal.rules().play
                                                            : deal.rules().hand),
      players_(deal.rules().players) {
  TurnsCountTheirMoves(cnf);
  PlayersMakeMoves(cnf);
  PlayersRunOutOfCards(cnf);
  TurnsReachTheirMinimum(cnf);
  if (players_ > 1) TurnPassesToNextPlayerWithCards(cnf);
  if (players_ == 1 && symmetry_breaking) LongTurnsAreSplit(cnf);
}

Literal Turns::Follows(int move, int count) const {
  if (count <= 0) return kTrue;
  if (move < 0) return Literal::Constant(count <= played_ + move);
  return move < moves_ && count <= std::ssize(follows_[move]) ? follows_[move][count - 1] : kFalse;
}

Literal Turns::Makes(int player, int move) const {
  return move < 0 ? Literal::Constant(player == deal_.start().player()) : makes_[move][player];
}

Literal Turns::Owns(int player, int card) const {
  if (card < deal_.cards_in_hands()) return Literal::Constant(player == deal_.holder(card));
  return Makes(player, MoveThatDraws(card));
}

Literal Turns::Drawn(int card, int move) const {
  return card < deal_.cards_in_hands() ? kTrue : ~Follows(move, move - MoveThatDraws(card));
}

// A drawn card waits for the other players' turns. Each has a move, and the play number of moves if
// it starts while the deck lasts.
int Turns::FirstMoveOf(int card) const {
  if (card < deal_.cards_in_hands()) return 0;
  const int play = deal_.rules().play;
  int turn_start = std::max(deal_.draws_for(card), played_);
  if (longest_ == play) turn_start = (turn_start + play - 1) / play * play;
  for (int other = 1; other < players_; ++other) {
    turn_start = std::min(turn_start + play, std::max(turn_start, deal_.cards_in_deck()) + 1);
  }
  return turn_start - played_;
}

// A lone player who must play the whole hand holds no card over while the deck lasts.
int Turns::LastMoveOf(int card) const {
  const int play = deal_.rules().play;
  if (players_ > 1 || play < deal_.rules().hand) return moves_ - 1;
  const int turn_start = (deal_.draws_for(card) + play - 1) / play * play;
  return turn_start < deal_.cards_in_deck() ? turn_start + play - 1 - played_ : moves_ - 1;
}

void Turns::CardsComeFromThePlayersHand(const Timeline& time, Cnf& cnf) const {
  for (int card = 0; card < time.cards(); ++card) {
    for (int move = time.first(card); move <= time.last(card); ++move) {
      cnf.Add({~time.By(card, move), Drawn(card, move)});
      for (int player = 0; player < players_; ++player) {
        cnf.Add({~time.At(card, move), ~Owns(player, card), Makes(player, move)});
      }
    }
  }
}

void Turns::TurnsCountTheirMoves(Cnf& cnf) {
  for (int move = 0; move < moves_; ++move) {
    Literals& row = follows_.emplace_back(std::min(longest_ - 1, played_ + move));
    for (int count = 1; count <= std::ssize(row); ++count) {
      row[count - 1] = cnf.Variable("move {} is at least move {} of its turn", move + 1, count + 1);
    }
    for (int count = 2; count <= std::ssize(row) + 1; ++count) {
      cnf.Add({Ends(move - 1), ~Follows(move - 1, count - 1), Follows(move, count)});
      cnf.Add({~Follows(move, count), Follows(move - 1, count - 1)});
      cnf.Add({~Follows(move, count), Follows(move, count - 1)});
    }
  }
}

void Turns::PlayersMakeMoves(Cnf& cnf) {
  makes_.assign(moves_, Literals(players_, kTrue));
  if (players_ == 1) return;
  for (int move = 0; move < moves_; ++move) {
    for (int player = 0; player < players_; ++player) {
      makes_[move][player] = cnf.Variable("player {} makes move {}", player + 1, move + 1);
    }
    AddExactlyOne(cnf, makes_[move]);
  }
}

// Every move before the deck runs out is replaced by a draw. So a player is out of cards after
// making as many later moves as a hand then holds.
void Turns::PlayersRunOutOfCards(Cnf& cnf) {
  has_cards_.assign(moves_ + 1, Literals(players_, kTrue));
  if (players_ == 1) return;
  const int first_unreplaced = deal_.cards_in_deck() - played_;
  for (int player = 0; player < players_; ++player) {
    int held = static_cast<int>(deal_.start().hands()[player].size());
    if (player == deal_.start().player()) held += std::min(played_, deal_.cards_in_deck());
    Count made;
    for (int move = std::max(first_unreplaced, 0) - 1; move < moves_; ++move) {
      if (move >= std::max(first_unreplaced, 0)) {
        made = Count::Sum(cnf, {made, Count::Of(cnf, {&makes_[move][player], 1})}, held);
        cnf.Add({~Makes(player, move), HasCardsAfter(player, move - 1)});
      }
      has_cards_[move + 1][player] = ~made.AtLeast(held);
    }
  }
}

// Only a player who is out of cards may end a turn sooner.
void Turns::TurnsReachTheirMinimum(Cnf& cnf) const {
  for (int move = played_ > 0 ? -1 : 0; move + 1 < moves_; ++move) {
    for (int length = 1; length < deal_.rules().play && length <= played_ + move + 1; ++length) {
      const bool deck_was_empty = played_ + move + 1 - length >= deal_.cards_in_deck();
      if (deck_was_empty && length >= deal_.rules().endgame_minimum) continue;
      for (int player = 0; player < players_; ++player) {
        cnf.Add({~Ends(move), ~Follows(move, length - 1), Follows(move, length),
                 ~Makes(player, move), ~HasCardsAfter(player, move)});
      }
    }
  }
}

void Turns::TurnPassesToNextPlayerWithCards(Cnf& cnf) const {
  if (moves_ > 0 && played_ == 0) {
    Literals movers;
    for (const int player : deal_.start().Movers()) movers.push_back(Makes(player, 0));
    cnf.Add({}, movers);
  }
  for (int move = played_ > 0 ? -1 : 0; move + 1 < moves_; ++move) {
    for (int player = 0; player < players_; ++player) {
      cnf.Add({Ends(move), ~Makes(player, move), Makes(player, move + 1)});
      Literals one_between_has_cards;
      for (int seats = 1; seats <= players_; ++seats) {
        const int next = (player + seats) % players_;
        cnf.Add(
            {~Ends(move), ~Makes(player, move), ~HasCardsAfter(next, move), Makes(next, move + 1)},
            one_between_has_cards);
        one_between_has_cards.push_back(HasCardsAfter(next, move));
      }
    }
  }
}

// A lone player loses nothing by cutting a turn of twice the play number in two, and draws sooner.
void Turns::LongTurnsAreSplit(Cnf& cnf) const {
  const int too_many = 2 * deal_.rules().play - 1;
  for (int move = too_many; move < moves_; ++move) cnf.Add({~Follows(move, too_many)});
}

std::vector<int> Turns::Lengths(const Model& model) const {
  std::vector<int> lengths = {0};
  for (int move = 0; move < moves_; ++move) {
    if (played_ + move > 0 && model[Ends(move - 1)]) lengths.push_back(0);
    ++lengths.back();
  }
  return lengths;
}

}  // namespace dealproof
