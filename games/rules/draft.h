// The rules as a user states them: a preset, and those that differ from it.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "games/rules/input_error.h"
#include "games/rules/presets.h"
#include "games/rules/rule_table.h"

namespace dealproof {

struct Draft {
  std::string preset;  // Empty: "golf" or "the-game", as the cards require.
  std::variant<std::monostate, GolfOptions, TheGameOptions> options;

  // Each throws InputError if the options are of the other game.
  GolfOptions golf() const;
  TheGameOptions the_game() const;
  bool states_the_game() const;
};

// The refusal of the rules that are not those of `game`.
InputError OtherGamesRules(Game game);

using TheGameDeck = std::vector<int>;

// The cards of the boxed game, and of a numbered deal or a position that states no others.
inline constexpr CardRange kBoxedCards = {2, 99};

// These fill in what the draft leaves unset, and validate the result. They throw InputError.
GolfRules CompleteRules(const Draft& draft, const GolfCards& cards, const InstanceLimits& limits);
GolfInstance Complete(const Draft& draft, GolfCards cards, const InstanceLimits& limits = {});
TheGameInstance Complete(const Draft& draft, TheGameDeck deck, const InstanceLimits& limits = {});
// `start` has a hand. No tops stand for empty piles, and so do the 1 and the 100 that are printed
// on them. A position in which nothing has been played comes back as a deal.
TheGameInstance Complete(const Draft& draft, TheGameStart start, TheGameDeck deck,
                         const InstanceLimits& limits = {});

// Those that were stated: every card of a deal, and the hands and the deck of a position.
int CardsInPlay(const TheGameInstance& game);

}  // namespace dealproof
