// Each step is followed by games of the quick player, all on the same guesses at the hidden cards.
// While the best step is in doubt, those that could be it play on.

#include <algorithm>
#include <cmath>

#include "solver/odds/golf/methods.h"
#include "solver/odds/golf/quick_player.h"

namespace dealproof::odds {
namespace {

constexpr int kMostDoublings = 3;
constexpr double kClearLead = 2;  // In standard errors.

struct Runner {
  JudgedStep<int>* judged;
  std::vector<int> cards_left;  // In each game.
};

// A win counts for most, but the cards left tell steps apart where wins are rare.
double Worth(int cards_left) { return (cards_left == 0 ? 1 : 0) - cards_left / 256.0; }

void Sum(const Runner& runner) {
  if (runner.cards_left.empty()) return;
  const int games = static_cast<int>(runner.cards_left.size());
  double total = 0;
  for (const int left : runner.cards_left) total += left;
  runner.judged->cards_left = total / games;
  if (runner.judged->chance.exact) return;
  runner.judged->chance =
      Chance::OfGames(static_cast<int>(std::ranges::count(runner.cards_left, 0)), games);
}

bool IsClearlyBehind(const Runner& runner, const Runner& leader) {
  double sum = 0;
  double squares = 0;
  for (size_t game = 0; game < runner.cards_left.size(); ++game) {
    const double lead = Worth(leader.cards_left[game]) - Worth(runner.cards_left[game]);
    sum += lead;
    squares += lead * lead;
  }
  return &runner != &leader && sum >= kClearLead * std::sqrt(squares);
}

// As far as the player can see it go.
std::vector<int> RunAfter(const GolfView& view, int step, const GolfWorld& guess) {
  Effort effort({});
  QuickGolfer golfer(view);
  std::vector<int> run;
  for (std::optional<int> next = step; next; next = golfer.Choose(effort)) {
    golfer.Take(run.emplace_back(*next), guess);
    if (*next == kDrawStep || golfer.face_down() < view.face_down()) break;
  }
  return run;
}

}  // namespace

void JudgeByGames(const GolfView& view, int games, Effort& effort, GolfJudgment& judgment) {
  const bool hopeless = judgment.hopeless();
  std::vector<Runner> runners;
  for (JudgedStep<int>& one : judgment.steps) {
    if (hopeless || !one.chance.exact) runners.push_back({&one});
  }
  const QuickGolfer start(view);
  QuickGolfer golfer = start;
  GolfGuesser guesser(view);
  Random random(effort.budget().seed);
  std::vector<int> round;
  const auto play_rounds = [&](int until) {
    while (std::ssize(runners[0].cards_left) < until) {
      const GolfWorld& guess = guesser.Next(random);
      round.clear();
      for (const Runner& runner : runners) {
        effort.Spend(2 + (view.size() + view.table().ranks()) / 16);
        golfer = start;
        for (std::optional<int> step = runner.judged->step; step; step = golfer.Choose(effort)) {
          golfer.Take(*step, guess);
        }
        round.push_back(golfer.cards_left());
      }
      for (size_t i = 0; i < runners.size(); ++i) runners[i].cards_left.push_back(round[i]);
    }
  };
  const auto rank = [](const Runner& runner) { return GolfJudgment::Rank(*runner.judged); };
  for (int doublings = 0; doublings <= kMostDoublings; ++doublings) {
    const Limit limit = effort.Try(effort.left(), [&] { play_rounds(games << doublings); });
    std::ranges::for_each(runners, Sum);
    std::ranges::stable_sort(runners, {}, rank);
    runners.erase(
        std::remove_if(runners.begin() + 1, runners.end(),
                       [&](const Runner& one) { return IsClearlyBehind(one, runners[0]); }),
        runners.end());
    if (limit != Limit::kNone || runners.size() == 1) break;
  }
  if (judgment.steps[judgment.Best()].chance.value < 1) {
    judgment.line = RunAfter(view, runners[0].judged->step, guesser.Next(random));
    judgment.firm = view.hidden() == 0;
  }
  if (!hopeless) judgment.method = "games";
}

}  // namespace dealproof::odds
