#include "solver/odds/simulation.h"

#include <algorithm>

#include "games/replay/replay.h"
#include "solver/analysis/players.h"
#include "solver/fault.h"
#include "solver/odds/golf/quick_player.h"
#include "solver/odds/tables.h"
#include "solver/odds/the_game/learned_player.h"

namespace dealproof::odds {
namespace {

uint64_t Mixed(uint64_t number) { return Random(number).Next(); }

// Of what the player sees, in any order. It keeps deals from all getting the same slips.
uint64_t FingerprintOf(const GolfView& view) {
  uint64_t sum = view.top();
  for (int node = 0; node < view.size(); ++node) {
    sum += Mixed(static_cast<uint64_t>(view.card(node).rank) << 32 | view.covering(node));
  }
  return sum;
}

uint64_t FingerprintOf(const TheGameView& view) {
  uint64_t sum = 0;
  for (const int card : view.hand) sum += Mixed(card);
  return sum;
}

void ChooseFirstPlayer(GolfTable& /*table*/, Effort& /*effort*/) {}

// Each player says how good their own first turn would be, and nothing of the cards.
void ChooseFirstPlayer(TheGameTable& table, Effort& effort) {
  const TheGameRules& rules = *table.view().rules;
  if (rules.first_player != kAnyPlayer || !TurnScene::Suits(rules)) return;
  std::pair<float, int> keenest = {-1, 0};
  for (int player = 0; player < rules.players && table.view().hand_sizes[player] > 0; ++player) {
    table.PassTo(player);
    const JudgedTurn turn = LearnedPlayer(Network::For(rules.players)).Choose(table.view(), effort);
    keenest = std::max(keenest, {turn.worth(), player});
  }
  table.PassTo(keenest.second);
}

void PlayWell(GolfTable& table, Effort& effort, Random& slips, GolfPlayOrder& moves) {
  const GolfView start = table.view();
  QuickGolfer golfer(start);
  while (const std::optional<int> step = golfer.Choose(effort, &slips)) {
    golfer.Take(*step, table.world());
    Record(table, *step, moves);
  }
}

void PlayWell(TheGameTable& table, Effort& effort, Random& slips, TheGamePlayOrder& moves) {
  for (bool goes_on = true; std::exchange(goes_on, false);) {
    for (const TheGameStep step : QuickTurn(table.view(), effort, &slips)) {
      Record(table, step, moves);
      goes_on = step == kEndOfTurn;
    }
  }
}

template <typename Table, typename Line>
void FollowAdvice(Table& table, Effort& effort, Line& moves) {
  const Care care = {.work = CareOf(effort.budget()).work, .choice_only = true};
  while (true) {
    auto judgment = JudgePosition(table.view(), care, effort);
    if (const Limit limit = effort.budget().Check(); limit != Limit::kNone)
      throw OutOfEffort(limit);
    if (judgment.line.empty()) return;
    if (!judgment.firm) judgment.line.resize(1);
    for (const auto step : judgment.line) Record(table, step, moves);
  }
}

auto PlayCasually(const GolfInstance& cards, const PartialDeal& deal, Random& slips,
                  const StopSignal* stop) {
  std::vector<bool> face_down = deal.FaceDownNodes();
  if (!cards.cards().slots.empty() && !cards.cards().face_down)
    face_down.assign(face_down.size(), true);
  return PlayLikeAPerson(cards, face_down, slips, stop);
}

auto PlayCasually(const TheGameInstance& cards, const PartialDeal& /*deal*/, Random& slips,
                  const StopSignal* stop) {
  return PlayLikeAPerson(cards, slips, stop);
}

template <typename Deal>
PlayedGame PlayDeal(const Deal& cards, const PartialDeal& deal, Player player,
                    const Budget& budget) {
  auto table = TableOf(cards, deal);
  Effort effort(budget);
  Random slips(Mixed(budget.seed) ^ FingerprintOf(table.view()));
  typename decltype(PlayCasually(cards, deal, slips, nullptr))::value_type moves;
  if (player == Player::kCasual) {
    auto played = PlayCasually(cards, deal, slips, budget.stop);
    if (!played) throw OutOfEffort(budget.Check());
    moves = std::move(*played);
  } else {
    ChooseFirstPlayer(table, effort);
    player == Player::kGood ? PlayWell(table, effort, slips, moves)
                            : FollowAdvice(table, effort, moves);
  }
  const ReplayResult replay = Replay(cards, moves);
  if (replay.outcome == Outcome::kIllegal) {
    throw EngineFault("a simulated game is illegal: " + replay.reason);
  }
  return {std::move(moves), replay.cards_left};
}

}  // namespace

PlayedGame PlayGame(const PartialDeal& deal, Player player, uint64_t number, const Budget& budget) {
  Budget seeded = budget;
  // The first game has the seed itself, and so the advice that Advise gives with it.
  if (number > 0) seeded.seed = Mixed(budget.seed) + number;
  const auto play = [&](const auto& cards) { return PlayDeal(cards, deal, player, seeded); };
  if (deal.stand_ins.empty()) return std::visit(play, deal.instance);
  Random random(~Mixed(seeded.seed));
  return std::visit(play, deal.Shuffled(random));
}

}  // namespace dealproof::odds
