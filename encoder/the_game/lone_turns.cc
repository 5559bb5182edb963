#include "encoder/the_game/lone_turns.h"

#include <algorithm>

#include "encoder/cardinality.h"

namespace dealproof {

// A turn that could be cut into two legal turns is never needed.
LoneTurns::LoneTurns(const TheGameOutlook& deal, Cnf& cnf)
    : deal_(deal), options_(deal.cards_in_deck()) {
  const TheGameRules& rules = deal_.rules();
  const int deck = deal_.cards_in_deck();
  std::vector<Literals> arrivals(deck);
  for (int drawn = 0; drawn < deck; ++drawn) {
    const Literal starts = drawn == 0 ? kTrue : cnf.AnyOf(arrivals[drawn]);
    if (starts == kFalse) continue;
    const int shortest = std::max(rules.play, drawn == 0 ? deal_.start().played_this_turn() : 0);
    const int longest = rules.play_rule == PlayRule::kExactly
                            ? rules.play
                            : std::min(rules.hand, shortest + rules.play - 1);
    Literals options;
    for (int length = shortest; length <= longest; ++length) {
      const Literal taken = cnf.Variable("a turn of {} starts with {} drawn", length, drawn);
      options_[drawn].push_back({length, taken});
      options.push_back(taken);
      if (drawn + length < deck) arrivals[drawn + length].push_back(taken);
    }
    cnf.Add({~starts}, options);
  }
}

void LoneTurns::FindsReadyCards(int drawn, std::span<const Literal> unready, Cnf& cnf) const {
  if (!MayLackCards(drawn, static_cast<int>(unready.size()))) return;
  const int hand = deal_.rules().hand;
  const Count count =
      Count::Of(cnf, unready, hand - options_[drawn].front().length + 1, Count::Kind::kUpperBound);
  for (const auto [length, taken] : options_[drawn]) cnf.Add({~taken, count.AtMost(hand - length)});
}

int LoneTurns::Length(int drawn, const Model& model) const {
  const auto taken = [&](Option option) { return model[option.taken]; };
  return std::ranges::find_if(options_[drawn], taken)->length;
}

std::vector<int> LoneTurns::Lengths(const Model& model) const {
  std::vector<int> lengths;
  for (int drawn = 0; drawn < deal_.cards_in_deck(); drawn += lengths.back()) {
    lengths.push_back(Length(drawn, model));
  }
  if (lengths.empty()) lengths.push_back(deal_.start().TurnMaximum());
  lengths.front() -= deal_.start().played_this_turn();
  return lengths;
}

}  // namespace dealproof
