#include "games/rules/draft.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "games/rules/input_error.h"
#include "games/rules/the_game_position.h"

namespace dealproof {
namespace {

constexpr int kBoxedJump = 10;

// What the cards show of their deck.
struct DeckSigns {
  explicit DeckSigns(const GolfCards& cards) {
    const auto see = [&](Card card) {
      highest = std::max(highest, card.rank);
      wilds += card == kWildCard ? 1 : 0;
    };
    see(cards.foundation.value_or(Card()));
    std::ranges::for_each(cards.stock, see);
    std::ranges::for_each(cards.gone, see);
    for (const GolfSlot& slot : cards.slots) see(slot.card.value_or(Card()));
    for (const std::vector<Card>& column : cards.columns) std::ranges::for_each(column, see);
  }

  int highest = 0;
  int wilds = 0;
};

template <typename Options>
void SetStated(const Options& options, typename Options::Rules& rules) {
  for (const Rule<Options>& rule : RuleTable<Options>()) {
    if (!rule.number.set) continue;
    if (const std::optional<int> stated = rule.number.stated(options))
      rule.number.set(rules, *stated);
  }
}

template <typename Options>
Options OptionsFor(const Draft& draft, Game game) {
  if (const auto* options = std::get_if<Options>(&draft.options)) return *options;
  if (draft.options.index() != 0) throw OtherGamesRules(game);
  return {};
}

// A deck of about the boxed size is taken for the boxed one, so that a dropped or mistyped card at
// either end of the range is an error and not another game.
CardRange UnstatedRange(const TheGameDeck& deck) {
  if (deck.empty() || (deck.size() >= 90 && deck.size() <= 99)) return kBoxedCards;
  const auto [lowest, highest] = std::ranges::minmax(deck);
  return {std::clamp(lowest, 1, kHighestCardNumber), std::clamp(highest, 1, kHighestCardNumber)};
}

TheGameRules CompleteRules(const TheGamePreset& preset, TheGameOptions options) {
  TheGameRules rules = {.cards = options.cards.value_or(kBoxedCards),
                        .hand = UsualHand(preset, options.players.value_or(1)),
                        .play = preset.play};
  SetStated(options, rules);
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
  return rules;
}

// Whether a top is the number that is printed on an empty pile, and no card.
bool IsPrintedStart(int top, const Pile& pile, CardRange cards) {
  if (cards.contains(top) || pile.kind == PileKind::kGraph) return false;
  const auto is_beside = [&](CardRange range) {
    return top ==
           (pile.kind == PileKind::kAscending ? range.lowest - 1 : int64_t{range.highest} + 1);
  };
  return is_beside(cards) || is_beside(kBoxedCards);
}

}  // namespace

GolfOptions Draft::golf() const { return OptionsFor<GolfOptions>(*this, Game::kGolf); }
TheGameOptions Draft::the_game() const { return OptionsFor<TheGameOptions>(*this, Game::kTheGame); }
bool Draft::states_the_game() const { return std::holds_alternative<TheGameOptions>(options); }

InputError OtherGamesRules(Game game) {
  if (game == Game::kGolf) return {"the_game_rules", "rules of The Game do not apply to Golf"};
  return {"golf_rules", "rules of Golf do not apply to The Game"};
}

GolfRules CompleteRules(const Draft& draft, const GolfCards& cards, const InstanceLimits& limits) {
  GolfRules rules = FindGolfPreset(draft.preset).rules;
  const DeckSigns signs(cards);
  rules.ranks = std::max(kUsualRanks, std::min(signs.highest, limits.cards));
  rules.wilds = std::max(rules.wilds, std::min(signs.wilds, limits.cards));
  SetStated(draft.golf(), rules);
  CheckDeckSize(rules, limits);
  return rules;
}

GolfInstance Complete(const Draft& draft, GolfCards cards, const InstanceLimits& limits) {
  const GolfRules rules = CompleteRules(draft, cards, limits);
  return {rules, std::move(cards), limits};
}

TheGameInstance Complete(const Draft& draft, TheGameDeck deck, const InstanceLimits& limits) {
  const TheGamePreset& preset = FindTheGamePreset(draft.preset);
  TheGameOptions options = draft.the_game();
  if (!options.cards) options.cards = UnstatedRange(deck);
  return {CompleteRules(preset, std::move(options)), std::move(deck), limits};
}

TheGameInstance Complete(const Draft& draft, TheGameStart start, TheGameDeck deck,
                         const InstanceLimits& limits) {
  const TheGamePreset& preset = FindTheGamePreset(draft.preset);
  TheGameOptions options = draft.the_game();
  const bool states_hand = options.hand.has_value();
  const bool states_cards = options.cards.has_value();
  if (!options.players) options.players = static_cast<int>(start.hands.size());
  TheGameRules rules = CompleteRules(preset, std::move(options));
  if (start.tops.empty()) start.tops.resize(rules.piles.size(), kEmptyPile);
  for (size_t p = 0; p < std::min(start.tops.size(), rules.piles.size()); ++p) {
    if (IsPrintedStart(start.tops[p], rules.piles[p], rules.cards)) start.tops[p] = kEmptyPile;
  }
  const bool fresh =
      start.played == 0 && std::ranges::count(start.tops, kEmptyPile) == std::ssize(start.tops);
  TheGameDeck all;
  for (const std::vector<int>& hand : start.hands) all.insert(all.end(), hand.begin(), hand.end());
  all.insert(all.end(), deck.begin(), deck.end());
  if (fresh && !states_cards) rules.cards = UnstatedRange(all);

  // A short hand with nothing played is more likely a turn under way than another hand size.
  RequireInRange("the_game.played", start.played, 0, limits.cards);
  const int at_turn_start = static_cast<int>(start.hands[0].size()) + start.played;
  if (!states_hand && !deck.empty() && (fresh || start.played > 0)) rules.hand = at_turn_start;
  if (!states_hand && !deck.empty() && rules.hand != at_turn_start) {
    throw InputError("the_game.hands[0]",
                     fmt::format("the hand has {} cards, not {}; say how many were played in this "
                                 "turn, or give the hand size",
                                 at_turn_start, rules.hand));
  }
  const int first_player = std::exchange(rules.first_player, fresh ? 1 : rules.first_player);
  TheGameInstance position(rules, std::move(start), std::move(deck), limits);
  const auto is_full = [&](const std::vector<int>& hand) { return std::ssize(hand) == rules.hand; };
  const std::span hands = position.start()->hands;
  const bool is_deal = fresh && std::ranges::all_of(hands.first(hands.size() - 1), is_full);
  rules.first_player = first_player;
  if (is_deal) return {std::move(rules), std::move(all), limits};
  return {std::move(rules), *position.start(), position.deck(), limits};
}

int CardsInPlay(const TheGameInstance& game) {
  return TheGamePosition(game.WithoutHistory()).cards_left();
}

}  // namespace dealproof
