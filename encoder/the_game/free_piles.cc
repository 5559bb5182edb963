// The Game on monotone piles, in the terms in which one position dominates another, so that a
// learned clause refutes every position that is no better. Described for ascending piles.
//
// Piles with the same rule form a group, and no variable tells them apart. Each card chooses a
// group, and each jump is chosen once for the whole game. A pile that shows the card from which a
// jump will be made can take nothing else, so it is *reserved*. The others are *free*.
//
// Any card but that of a jump goes on the highest free pile below it. That loses no win: with free
// tops of 20 and 30, playing 35 leaves 20 and 35 rather than 30 and 35, and since no jump starts on
// a free pile, the lower top takes all that the higher does. So all that matters of a group is how
// many free piles lie below each card, and more is never worse. Beside the variables of Timeline
// and Turns:
//
//   Group::takes[card]    the card goes on a pile of the group
//   Group::lands[card]    and it jumps back
//   Group::free[i][k]     before the move, more than k free piles lie below the i-th lowest card
//
// Nothing forces `free` to be true, so it may understate the position, which only harms the player.
#include <algorithm>
#include <numeric>
#include <string>

#include "encoder/cardinality.h"
#include "encoder/encoder.h"
#include "encoder/the_game/turns.h"
#include "encoder/timeline.h"

namespace dealproof {
namespace {

class TheGameFreePiles : public Decoder {
 public:
  TheGameFreePiles(const TheGameInstance& instance, const EncodingRequest& request, Cnf& cnf)
      : deal_(instance, cnf),
        turns_(deal_, request.symmetry_breaking, cnf),
        time_(cnf, MoveWindows(request.horizon), false, request.horizon) {
    turns_.CardsComeFromThePlayersHand(time_, cnf);
    GroupPiles();
    cnf.Expect(int64_t{2} * time_.moves() * time_.cards() * deal_.piles());
    EachCardJoinsOneGroup(cnf);
    for (Group& group : groups_) {
      JumpsFollowTheirCards(group, cnf);
      CountFreePilesAtTheStart(group, cnf);
    }
    for (int move = 0; move < time_.moves(); ++move) {
      HandsHoldWhatIsNotPlayed(move, cnf);
      const Literals at_least = CardIsAtLeast(move, cnf);
      const Literals later = request.symmetry_breaking ? CardIsDrawnAfter(move, cnf) : Literals();
      for (Group& group : groups_) {
        const Play play = PlayOn(group, move, at_least, cnf);
        CardFindsAFreePile(group, play, cnf);
        CountFreePilesAfter(group, play, cnf);
        if (request.symmetry_breaking) OlderCardsGoFirst(group, play, later, cnf);
      }
    }
  }

  PlayOrder Decode(const Model& model) const override {
    std::vector<TheGameOutlook::Placement> placements;
    std::vector<int> tops(deal_.piles());
    for (int pile = 0; pile < deal_.piles(); ++pile) tops[pile] = deal_.StartHeight(pile);
    for (const int card : time_.Decode(model)) {
      const Group& group =
          *std::ranges::find_if(groups_, [&](const Group& one) { return model[one.takes[card]]; });
      const int height = Height(group, card);
      const int pile = std::ranges::max(group.piles, {}, [&](int one) {
        const bool reserved = model[JumpFrom(group, tops[one])];
        const bool fits = model[group.lands[card]] ? tops[one] - group.jump == height
                                                   : !reserved && tops[one] < height;
        return std::pair(fits, tops[one]);
      });
      tops[pile] = height;
      placements.push_back({card, pile});
    }
    return deal_.Moves(placements, turns_.Lengths(model));
  }

 private:
  static constexpr int kNoCard = TheGameOutlook::kNoCard;

  struct Group {
    std::vector<int> piles;
    int jump = 0;
    bool ascends = true;
    std::vector<int> cards;  // By height.
    Literals takes;
    Literals lands;
    std::vector<Literals> free;
  };

  // What one move does to one group.
  struct Play {
    int move;
    Literal mine;       // Its card goes on the group.
    Literal lands;      // It frees the pile that was reserved for it.
    Literal reserves;   // Its pile is reserved from now on.
    Literals at_least;  // By i: its card is the group's i-th lowest, or higher.
    Literals room;      // By k: more than k free piles lay below its card.
  };

  static Literal MoreThan(const Literals& count, int k) {
    if (k < 0) return kTrue;
    return k < std::ssize(count) ? count[k] : kFalse;
  }

  int Height(const Group& group, int card) const { return deal_.Height(card, group.piles[0]); }
  // kNoCard also for one that is drawn too late for these moves.
  int CardAt(const Group& group, int height) const {
    const int card = deal_.CardAtHeight(height, group.piles[0]);
    return card < time_.cards() ? card : kNoCard;
  }
  Literal JumpFrom(const Group& group, int height) const {
    const int card = group.jump == 0 ? kNoCard : CardAt(group, height - group.jump);
    return card == kNoCard ? kFalse : group.lands[card];
  }

  // Cards that cannot be played within the horizon are left out.
  std::vector<Timeline::Window> MoveWindows(int horizon) const {
    std::vector<Timeline::Window> windows;
    for (int card = 0; card < deal_.cards(); ++card) {
      if (horizon < deal_.cards() && turns_.FirstMoveOf(card) >= horizon) break;
      windows.push_back(
          {std::to_string(deal_.number(card)), turns_.FirstMoveOf(card), turns_.LastMoveOf(card)});
    }
    return windows;
  }

  void GroupPiles() {
    by_number_.resize(time_.cards());
    std::iota(by_number_.begin(), by_number_.end(), 0);
    std::ranges::sort(by_number_, {}, [&](int card) { return deal_.number(card); });
    for (int pile = 0; pile < deal_.piles(); ++pile) {
      const Pile& rule = deal_.rules().piles[pile];
      auto group = std::ranges::find_if(
          groups_, [&](const Group& one) { return deal_.rules().piles[one.piles[0]] == rule; });
      if (group == groups_.end()) {
        group = groups_.insert(
            group,
            {.jump = rule.jump, .ascends = rule.kind == PileKind::kAscending, .cards = by_number_});
        if (!group->ascends) std::ranges::reverse(group->cards);
      }
      group->piles.push_back(pile);
    }
  }

  // One of the literals that `variable` makes for the groups. Two groups need only one variable.
  template <typename Variable>
  Literals OneGroup(const Variable& variable, Cnf& cnf) const {
    if (groups_.size() == 1) return {kTrue};
    Literals choices = {variable(groups_[0])};
    if (groups_.size() == 2) return {choices[0], ~choices[0]};
    for (const Group& group : std::span(groups_).subspan(1)) choices.push_back(variable(group));
    AddExactlyOne(cnf, choices);
    return choices;
  }

  void EachCardJoinsOneGroup(Cnf& cnf) {
    for (int card = 0; card < time_.cards(); ++card) {
      const auto variable = [&](const Group& group) {
        return cnf.Variable("{} goes on a pile like pile {}", deal_.number(card),
                            group.piles[0] + 1);
      };
      const Literals choices = OneGroup(variable, cnf);
      for (size_t g = 0; g < groups_.size(); ++g) groups_[g].takes.push_back(choices[g]);
    }
    for (int move = 0; move < time_.moves(); ++move) {
      const Literals& uses =
          uses_.emplace_back(OneGroup([&](const Group&) { return cnf.Auxiliary(); }, cnf));
      for (size_t g = 0; g < groups_.size(); ++g) {
        for (const int card : time_.candidates(move)) {
          cnf.Add({~time_.At(card, move), ~groups_[g].takes[card], uses[g]});
        }
      }
    }
  }

  void JumpsFollowTheirCards(Group& group, Cnf& cnf) const {
    group.lands.assign(time_.cards(), kFalse);
    for (int card = 0; card < time_.cards() && group.jump > 0; ++card) {
      const int high = Height(group, card) + group.jump;
      const int from = CardAt(group, high);
      const auto shows_it = [&](int pile) { return deal_.StartHeight(pile) == high; };
      if (from == kNoCard && std::ranges::none_of(group.piles, shows_it)) continue;
      const Literal lands = group.lands[card] = cnf.Variable(
          "{} jumps back on a pile like pile {}", deal_.number(card), group.piles[0] + 1);
      cnf.Add({~lands, group.takes[card]});
      if (from == kNoCard) continue;
      cnf.Add({~lands, group.takes[from]});
      for (int move = time_.first(card); move <= time_.last(card); ++move) {
        cnf.Add({~lands, ~time_.By(card, move), time_.By(from, move - 1)});
      }
    }
  }

  void CountFreePilesAtTheStart(Group& group, Cnf& cnf) const {
    std::vector<int> tops;
    tops.reserve(group.piles.size());
    for (const int pile : group.piles) tops.push_back(deal_.StartHeight(pile));
    std::ranges::sort(tops, std::greater());
    Literals below;
    for (const int card : group.cards) {
      for (; !tops.empty() && tops.back() < Height(group, card); tops.pop_back()) {
        const Literal is_free = ~JumpFrom(group, tops.back());
        Literals more;
        for (int k = 0; k <= std::ssize(below); ++k) {
          more.push_back(
              cnf.AnyOf(std::array{MoreThan(below, k), cnf.Both(MoreThan(below, k - 1), is_free)}));
        }
        below = std::move(more);
      }
      group.free.push_back(below);
    }
  }

  // That follows from one card at each move, but only by counting. With small hands it is most of
  // what makes a deal lost.
  void HandsHoldWhatIsNotPlayed(int move, Cnf& cnf) const {
    constexpr int kMostWorthCounting = 8;
    Literals held;
    for (int card = 0; card < time_.cards(); ++card) {
      if (time_.first(card) <= move) held.push_back(~time_.By(card, move));
    }
    const int most = static_cast<int>(held.size()) - (move + 1);
    if (most < 0 || most > kMostWorthCounting) return;
    cnf.Add({Count::Of(cnf, held, most + 1, Count::Kind::kUpperBound).AtMost(most)});
  }

  // By i: the move's card is the one with the i-th lowest number, or a higher one.
  Literals CardIsAtLeast(int move, Cnf& cnf) const {
    Literals at_least(time_.cards() + 1, kFalse);
    for (int i = time_.cards() - 1; i >= 0; --i) {
      const Literal at = time_.At(by_number_[i], move);
      at_least[i] = cnf.AnyOf(std::array{at, at_least[i + 1]});
      cnf.Add({~at, ~at_least[i + 1]});
    }
    cnf.Add({at_least[0]});
    return at_least;
  }

  // By card: true if the move's card was drawn after that one.
  Literals CardIsDrawnAfter(int move, Cnf& cnf) const {
    Literals later(time_.cards(), kFalse);
    for (int card = time_.cards() - 2; card >= 0; --card) {
      later[card] = cnf.AnyOf(std::array{time_.At(card + 1, move), later[card + 1]});
    }
    return later;
  }

  Play PlayOn(const Group& group, int move, const Literals& at_least, Cnf& cnf) const {
    Play play = {move, uses_[move][&group - groups_.data()], cnf.Auxiliary(), cnf.Auxiliary()};
    for (int i = 0; i < time_.cards(); ++i) {
      play.at_least.push_back(group.ascends ? at_least[i] : ~at_least[time_.cards() - i]);
    }
    play.room.push_back(kTrue);
    while (play.room.size() < group.piles.size()) play.room.push_back(cnf.Auxiliary());
    cnf.Add({~play.lands, play.mine});
    cnf.Add({~play.reserves, play.mine});
    for (const int card : time_.candidates(move)) {
      const auto says = [&](Literal of_move, Literal of_card) {
        cnf.Add({~time_.At(card, move), ~of_move, of_card});
        cnf.Add({~time_.At(card, move), of_move, ~of_card});
      };
      says(play.lands, group.lands[card]);
      says(play.reserves, JumpFrom(group, Height(group, card)));
    }
    return play;
  }

  void CardFindsAFreePile(const Group& group, const Play& play, Cnf& cnf) const {
    for (int i = 0; i < time_.cards(); ++i) {
      const int card = group.cards[i];
      const Literal at = time_.At(card, play.move);
      cnf.Add({~at, ~play.mine, group.lands[card], MoreThan(group.free[i], 0)});
      for (int k = 1; k < std::ssize(play.room); ++k) {
        cnf.Add({~at, ~play.room[k], MoreThan(group.free[i], k)});
      }
    }
  }

  // Up to the card's own height, fewer piles stay free than lay below the card, unless it jumps.
  // Above it the count falls by one if the pile is now reserved, and rises by one if it was before.
  void CountFreePilesAfter(Group& group, const Play& play, Cnf& cnf) const {
    const auto& [move, mine, lands, reserves, at_least, room] = play;
    for (int i = 0; i < time_.cards(); ++i) {
      const Literals before = std::move(group.free[i]);
      Literals& after = group.free[i] = {};
      for (int k = 0; k < std::ssize(group.piles); ++k) {
        const Literal free = after.emplace_back(
            cnf.Variable("after move {}, more than {} free piles like pile {} take {}", move + 1, k,
                         group.piles[0] + 1, deal_.number(group.cards[i])));
        if (i > 0) cnf.Add({~group.free[i - 1][k], free});
        cnf.Add({~free, MoreThan(after, k - 1)});
        cnf.Add({~free, MoreThan(before, k - 1)});
        for (const Literal gain : {lands, ~at_least[i], ~reserves}) {
          cnf.Add({~free, MoreThan(before, k), gain});
        }
        cnf.Add({~free, ~mine, lands, ~at_least[i], MoreThan(room, k + 1)});
        cnf.Add({~free, ~reserves, lands, at_least[i], MoreThan(before, k + 1)});
      }
    }
  }

  // Two moves of a turn on different piles commute. So do any two of a lone player, if the second
  // card was drawn first. Hence a card follows one that was drawn after it only to land on it.
  void OlderCardsGoFirst(const Group& group, const Play& play, const Literals& later,
                         Cnf& cnf) const {
    const Literal next_player = deal_.rules().players > 1 ? turns_.Ends(play.move) : kFalse;
    for (int i = 0; i < time_.cards(); ++i) {
      const int card = group.cards[i];
      const std::array unless = {~time_.At(card, play.move + 1), ~later[card], next_player};
      const int from = CardAt(group, Height(group, card) + group.jump);
      cnf.Add({~group.takes[card], play.mine}, unless);
      cnf.Add({~group.lands[card], from == kNoCard ? kFalse : time_.At(from, play.move)}, unless);
      cnf.Add({~group.takes[card], group.lands[card], ~play.at_least[i]}, unless);
      cnf.Add({~group.takes[card], group.lands[card], ~play.reserves}, unless);
    }
  }

  TheGameOutlook deal_;
  Turns turns_;
  Timeline time_;
  std::vector<int> by_number_;  // The cards.
  std::vector<Group> groups_;
  std::vector<Literals> uses_;  // By move, then group.
};

}  // namespace

std::unique_ptr<Decoder> EncodeTheGameFreePiles(const TheGameInstance& instance,
                                                const EncodingRequest& request, Cnf& cnf) {
  return std::make_unique<TheGameFreePiles>(instance, request, cnf);
}

}  // namespace dealproof
