#include "solver/odds/the_game/methods.h"

#include <algorithm>
#include <cmath>

#include "games/rules/draft.h"
#include "solver/odds/known.h"
#include "solver/odds/the_game/counting_player.h"
#include "solver/odds/the_game/learned_player.h"

namespace dealproof::odds {
namespace {

constexpr int kMostCardsForExpectimax = 12;
constexpr int kMostGamesPerStep = 1000;  // At the usual work.

// How far the network's chances lie from the win rates of its own play: 95% are within the sum of
// these, the first times sqrt(p (1 - p)). `odds-bench errors` measures that.
constexpr double kNetworkError = 0.35;
constexpr double kLeastNetworkError = 0.004;

// The network's chances are to be trusted only under the rules that it has played by.
bool WasTrainedOn(const TheGameRules& rules) {
  if (!TurnScene::Suits(rules) || rules.cards != kBoxedCards || rules.piles[0].jump != 10 ||
      rules.players > 5 || rules.play_rule != PlayRule::kAtLeast || rules.endgame_minimum != 1) {
    return false;
  }
  return std::ranges::any_of(std::array{"the-game", "the-game-expert"}, [&](const char* name) {
    const TheGamePreset& preset = FindTheGamePreset(name);
    return rules.play == preset.play && rules.hand == UsualHand(preset, rules.players);
  });
}

int OthersWithCards(const TheGameView& view) {
  const auto holders = std::ranges::count_if(view.hand_sizes, [](int size) { return size > 0; });
  return static_cast<int>(holders) - (view.hand.empty() ? 0 : 1);
}

// The last other player holds what is left, and can tell this player's cards in the same way.
bool IsAllKnown(const TheGameView& view) {
  return view.hidden() == 0 ||
         (view.deck == 0 && OthersWithCards(view) == 1 && view.forgotten() == 0);
}

void JudgeKnown(const TheGameView& view, Effort& effort, TheGameJudgment& judgment) {
  Random unused(0);
  const KnownPosition known = DecideKnown(TheGameTable(view, unused).AsPosition(), effort);
  TakeVerdicts(known, judgment);
  const auto* line = std::get_if<TheGamePlayOrder>(&known.line);
  for (const TheGameMove& move : line ? *line : TheGamePlayOrder()) {
    judgment.line.push_back(move.turn == 1 ? TheGameStep{move.card, move.pile - 1} : kEndOfTurn);
    if (move.turn > 1) break;
  }
}

TheGameView After(TheGameView view, TheGameStep step) {
  view.Play(step);
  return view;
}

Limit TryExact(const TheGameView& view, const Care& care, Effort& effort,
               TheGameJudgment& judgment) {
  if (IsAllKnown(view)) {
    const Limit limit = effort.Try(care.work, [&] { JudgeKnown(view, effort, judgment); });
    return limit != Limit::kNone || judgment.exact() ? limit : Limit::kWork;
  }
  effort.Try(care.work / 16, [&] {
    const bool lost = IsProvedLost(view, effort);
    for (JudgedStep<TheGameStep>& one : judgment.steps) {
      if (lost || (one.step != kEndOfTurn && IsProvedLost(After(view, one.step), effort))) {
        one.chance = Chance::Exact(0);
        judgment.method = "a count of the cards within reach";
      }
    }
  });
  if (care.exact_only && judgment.exact()) return Limit::kNone;
  const bool alone = OthersWithCards(view) == 0;
  const bool small = view.cards_left() <= kMostCardsForExpectimax;
  TheGameJudgment open = judgment;
  const Limit limit =
      effort.Try(care.exact_only && alone ? care.work
                                          : std::min(care.work, 64 * kUsualWork) / (!small  ? 1024
                                                                                    : alone ? 4
                                                                                            : 32),
                 [&] { JudgeByExpectimax(view, effort, open); });
  if (limit == Limit::kNone && alone) judgment = open;
  for (size_t i = 0; i < open.steps.size(); ++i) {
    if (open.steps[i].chance.none()) judgment.steps[i].chance = Chance::Exact(0);
  }
  if (judgment.method.empty()) judgment.method = open.method;
  return judgment.exact() ? Limit::kNone : alone ? limit : Limit::kHiddenHands;
}

// Each step is judged by the best turn that begins with it.
void JudgeByNetwork(const TheGameView& view, Effort& effort, TheGameJudgment& judgment) {
  LearnedPlayer player(Network::For(view.rules->players));
  const bool hopeless = judgment.hopeless();
  std::optional<std::pair<double, double>> best;
  for (JudgedStep<TheGameStep>& one : judgment.steps) {
    JudgedTurn turn =
        one.step == kEndOfTurn ? player.Stop(view) : player.Choose(After(view, one.step), effort);
    if (one.step != kEndOfTurn) turn.steps.insert(turn.steps.begin(), one.step);
    one.cards_left = turn.cards_left;
    if (!one.chance.exact) {
      const double p = turn.chance;
      const double error = kNetworkError * std::sqrt(p * (1 - p)) + kLeastNetworkError;
      one.chance = Chance::Estimate(p, {p - error, p + error});
    }
    // Among chances that are too small to compare, the cards left are the better guide.
    const std::pair rank(one.chance.none() && !hopeless ? 1.0 : 0.0,
                         one.chance.value < 0.02 ? turn.cards_left : -one.chance.value);
    if (best && rank >= *best) continue;
    best = rank;
    judgment.line = std::move(turn.steps);
  }
}

// The recommended step gets half of the games, since they may be few.
void JudgeByGames(const TheGameView& view, int most_games, Effort& effort,
                  TheGameJudgment& judgment) {
  struct Tally {
    int games = 0;
    int wins = 0;
    double cards_left = 0;
  };
  std::vector<Tally> tallies(judgment.steps.size());
  const auto index_of = [&](TheGameStep step) {
    const TheGameStep twin = view.OnFirstTwin(step);
    return std::ranges::find(judgment.steps, twin, &JudgedStep<TheGameStep>::step) -
           judgment.steps.begin();
  };
  const auto play = [&](size_t index) {
    Tally& tally = tallies[index];
    if (tally.games == most_games || judgment.steps[index].chance.exact) return;
    effort.Spend(view.unseen.size() / 4);
    Random random(Random(effort.budget().seed).Next() + tally.games);
    TheGameTable table(view, random);
    table.Take(judgment.steps[index].step);
    PlayQuickly(table, effort);
    ++tally.games;
    tally.wins += table.view().cards_left() == 0 ? 1 : 0;
    tally.cards_left += table.view().cards_left();
  };
  const size_t recommended = index_of(judgment.line[0]);
  effort.Try(effort.left(), [&] {
    for (int round = 0; round < most_games; ++round) {
      for (size_t i = 0; i < tallies.size(); ++i) {
        effort.Spend(1);
        play(recommended);
        if (view.OnFirstTwin(judgment.steps[i].step) == judgment.steps[i].step) play(i);
      }
    }
  });
  for (size_t i = 0; i < tallies.size(); ++i) {
    JudgedStep<TheGameStep>& one = judgment.steps[i];
    const Tally& tally = tallies[view.OnFirstTwin(one.step) == one.step ? i : index_of(one.step)];
    if (one.chance.exact) continue;
    one.chance = Chance::OfGames(tally.wins, tally.games);
    if (tally.games > 0) one.cards_left = tally.cards_left / tally.games;
  }
}

// The quick player's turn, unless that begins with a step which is proved worse than another.
void Recommend(const TheGameView& view, Effort& effort, TheGameJudgment& judgment) {
  judgment.line = QuickTurn(view, effort);
  const auto first = judgment.line.empty() ? judgment.steps.end()
                                           : std::ranges::find(judgment.steps, judgment.line[0],
                                                               &JudgedStep<TheGameStep>::step);
  if (first != judgment.steps.end() && (!first->chance.none() || judgment.hopeless())) return;
  judgment.line = {judgment.steps[judgment.Best()].step};
  if (judgment.line[0] == kEndOfTurn) return;
  std::ranges::copy(QuickTurn(After(view, judgment.line[0]), effort),
                    std::back_inserter(judgment.line));
}

}  // namespace

std::vector<TheGameStep> QuickTurn(const TheGameView& view, Effort& effort, Random* slips) {
  if (!TurnScene::Suits(*view.rules)) return CountedTurn(view, effort, slips);
  return LearnedPlayer(Network::For(view.rules->players)).Choose(view, effort, slips).steps;
}

void PlayQuickly(TheGameTable& table, Effort& effort) {
  for (bool goes_on = true; std::exchange(goes_on, false);) {
    for (const TheGameStep step : QuickTurn(table.view(), effort)) {
      table.Take(step);
      goes_on = step == kEndOfTurn;
    }
  }
}

TheGameJudgment JudgePosition(const TheGameView& view, const Care& care, Effort& effort) {
  TheGameJudgment judgment(view.LegalSteps());
  if (judgment.steps.empty()) return judgment;
  const uint64_t start = effort.spent();
  const auto left = [&] { return care.work - std::min(care.work, effort.spent() - start); };
  judgment.limit = TryExact(view, care, effort, judgment);
  if (care.exact_only && !judgment.exact()) return judgment;
  const bool trained = WasTrainedOn(*view.rules);
  if (judgment.line.empty()) {
    effort.Try(left(), [&] {
      trained ? JudgeByNetwork(view, effort, judgment) : Recommend(view, effort, judgment);
    });
  }
  if (judgment.line.empty()) judgment.line = {judgment.steps[judgment.Best()].step};
  if (judgment.exact() || care.choice_only) return judgment;
  judgment.method = trained ? "a network" : "games";
  if (trained) return judgment;
  const double games = static_cast<double>(care.work) / kUsualWork * kMostGamesPerStep;
  effort.Try(left(), [&] {
    JudgeByGames(view, static_cast<int>(std::clamp(games, 1.0, 1e7)), effort, judgment);
  });
  return judgment;
}

}  // namespace dealproof::odds
