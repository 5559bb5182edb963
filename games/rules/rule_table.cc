#include "games/rules/rule_table.h"

#include <type_traits>

namespace dealproof {
namespace {

template <typename Options, auto kStated, auto kValue = nullptr>
constexpr RuleNumber<Options> NumberIn() {
  using Rules = typename Options::Rules;
  using Value = typename std::remove_reference_t<decltype(Options().*kStated)>::value_type;
  RuleNumber<Options> number = {
      [](const Options& options) {
        const std::optional<Value>& stated = options.*kStated;
        return stated ? std::optional(static_cast<int>(*stated)) : std::nullopt;
      },
      [](Options& options, int value) { options.*kStated = static_cast<Value>(value); }};
  if constexpr (!std::is_null_pointer_v<decltype(kValue)>) {
    number.value = [](const Rules& rules) { return static_cast<int>(rules.*kValue); };
    number.set = [](Rules& rules, int value) { rules.*kValue = static_cast<Value>(value); };
  }
  return number;
}

using enum RuleKind;

}  // namespace

template <>
std::span<const Rule<GolfOptions>> RuleTable() {
  using O = GolfOptions;
  using R = GolfRules;
  static constexpr Rule<O> kRules[] = {
      {"ranks", kNumber, NumberIn<O, &O::ranks, &R::ranks>(), "{} rank(s)", "Ranks in a suit"},
      {"decks", kNumber, NumberIn<O, &O::decks, &R::decks>(), "{} deck(s)",
       "Decks shuffled together"},
      {"wrap", kSwitch, NumberIn<O, &O::wrap, &R::wrap>(), "no wrap|wrap", "Ace and king touch"},
      {"dead_king", kSwitch, NumberIn<O, &O::dead_king, &R::dead_king>(), "queen on king|dead king",
       "Nothing goes on a king"},
      {"draw", kChoice, NumberIn<O, &O::draw, &R::draw>(), "draw any time|draw when stuck",
       "When the stock may be drawn from", "any-time|when-stuck"},
      {"wilds", kExtra, NumberIn<O, &O::wilds, &R::wilds>(), "{} wild card(s)",
       "Wild cards in the deck, written JK"},
      {"columns", kNumber, NumberIn<O, &O::columns>(), "", "Columns of a numbered deal"},
      {"rows", kNumber, NumberIn<O, &O::rows>(), "", "Cards in each of those columns"},
  };
  return kRules;
}

template <>
std::span<const Rule<TheGameOptions>> RuleTable() {
  using O = TheGameOptions;
  using R = TheGameRules;
  static constexpr Rule<O> kRules[] = {
      {"cards", kCardRange, {}, "cards {}", "The cards of the deck", "A..B"},
      {"hand", kNumber, NumberIn<O, &O::hand, &R::hand>(), "hand {}", "Hand size"},
      {"play", kPlay, NumberIn<O, &O::play, &R::play>(), "play {}",
       "Cards in a turn: 2 for at least 2, or 'exactly 2'"},
      {"play_rule", kChoice, NumberIn<O, &O::play_rule, &R::play_rule>()},
      {"endgame_minimum", kNumber, NumberIn<O, &O::endgame_minimum, &R::endgame_minimum>(),
       "endgame minimum {}", "The least cards in a turn once the deck is empty (1)"},
      {"piles", kPiles, {}, "{}", "Such as up,up,down; or a count, of which half ascend", "LIST"},
      {"jump", kJump, NumberIn<O, &O::jump>(), "", "The step back that a pile allows; 0 for none"},
      {"players", kNumber, NumberIn<O, &O::players, &R::players>(), "{} player(s)", "Players"},
      {"first_player", kPlayer, NumberIn<O, &O::first_player, &R::first_player>(),
       "first player {}", "Who starts (1); with any, the players choose", "N|any"},
  };
  return kRules;
}

}  // namespace dealproof
