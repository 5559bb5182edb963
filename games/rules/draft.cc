#include "games/rules/draft.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "games/rules/input_error.h"

namespace dealproof {
namespace {

constexpr int kBoxedJump = 10;

int HighestRank(const GolfCards& cards) {
  int highest = cards.foundation.value_or(Card()).rank;
  for (const Card card : cards.stock) highest = std::max(highest, card.rank);
  for (const GolfSlot& slot : cards.slots) {
    highest = std::max(highest, slot.card.value_or(Card()).rank);
  }
  for (const std::vector<Card>& column : cards.columns) {
    for (const Card card : column) highest = std::max(highest, card.rank);
  }
  return highest;
}

GolfInstance CompleteGolf(const Preset& preset, const GolfOptions& options, GolfCards cards,
                          const InstanceLimits& limits) {
  const GolfRules rules = {
      .ranks =
          options.ranks.value_or(std::max(kUsualRanks, std::min(HighestRank(cards), limits.cards))),
      .decks = options.decks.value_or(preset.golf.decks),
      .wrap = options.wrap.value_or(preset.golf.wrap),
      .dead_king = options.dead_king.value_or(preset.golf.dead_king),
      .draw = options.draw.value_or(preset.golf.draw),
  };
  return {rules, std::move(cards), limits};
}

// A deck of about the boxed size is taken for the boxed one, so that a dropped or mistyped card at
// either end of the range is an error and not another game.
CardRange UnstatedRange(const TheGameDeck& deck) {
  if (deck.empty() || (deck.size() >= 90 && deck.size() <= 99)) return kBoxedCards;
  const auto [lowest, highest] = std::ranges::minmax(deck);
  return {std::clamp(lowest, 1, kHighestCardNumber), std::clamp(highest, 1, kHighestCardNumber)};
}

TheGameInstance CompleteTheGame(const Preset& preset, TheGameOptions options, TheGameDeck deck,
                                const InstanceLimits& limits) {
  TheGameRules rules;
  rules.cards = options.cards.value_or(UnstatedRange(deck));
  rules.players = options.players.value_or(1);
  rules.hand = options.hand.value_or(preset.solo_hand + 1 - std::clamp(rules.players, 1, 3));
  rules.play = options.play.value_or(preset.play);
  rules.play_rule = options.play_rule.value_or(PlayRule::kAtLeast);
  rules.endgame_minimum = options.endgame_minimum.value_or(1);
  const int jump = options.jump.value_or(kBoxedJump);
  RequireInRange("the_game_rules.jump", jump, 0, kHighestCardNumber);
  if (options.piles.empty()) {
    using enum PileKind;
    options.piles = {{kAscending}, {kAscending}, {kDescending}, {kDescending}};
  }
  for (PileOptions& pile : options.piles) {
    const int usual_jump = pile.kind == PileKind::kGraph ? 0 : jump;
    rules.piles.push_back({pile.kind, pile.jump.value_or(usual_jump), std::move(pile.edges)});
  }
  return {std::move(rules), std::move(deck), limits};
}

}  // namespace

Instance Complete(Draft draft, const InstanceLimits& limits) {
  if (std::holds_alternative<std::monostate>(draft.cards)) {
    throw InputError("", "no cards: give the cards, their text, or a preset and a deal number");
  }
  auto* golf = std::get_if<GolfCards>(&draft.cards);
  if (draft.preset.empty()) draft.preset = golf ? "golf" : "the-game";
  const Preset& preset = FindPreset(draft.preset);
  const Game game = golf ? Game::kGolf : Game::kTheGame;
  if (preset.game != game) {
    throw InputError("preset", fmt::format("'{}' is a preset of {}, but the cards are of {}",
                                           preset.name, ToString(preset.game), ToString(game)));
  }
  if (golf) {
    if (draft.the_game != TheGameOptions()) {
      throw InputError("the_game_rules", "rules of The Game do not apply to Golf");
    }
    return CompleteGolf(preset, draft.golf, std::move(*golf), limits);
  }
  if (draft.golf != GolfOptions()) {
    throw InputError("golf_rules", "rules of Golf do not apply to The Game");
  }
  return CompleteTheGame(preset, std::move(draft.the_game),
                         std::get<TheGameDeck>(std::move(draft.cards)), limits);
}

}  // namespace dealproof
