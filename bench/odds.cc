// The figures of docs/advice.md that `dealproof simulate` does not give. All run on one core, and
// times are CPU time.
//
//   odds-bench WHAT PRESET FIRST LAST [PLAYERS]
//
//   speed    games a second by good, a game by best, and one advice in its games
//   optimum  Golf: the exact chance from the start, and what best gives away against it with
//            the deal's own stock and two shuffles; it keeps each whole solution, in up to 16 GiB
//   exact8   Golf: the time of exact advice with 8 cards in the stock, in games by good
//   vote     a vote over 16 solved guesses, and best on the same deals
//   errors   estimates against 300 games by good without slips, at one position of each deal

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <ctime>
#include <map>
#include <string>
#include <vector>

#include "games/deals/dealer.h"
#include "solver/odds/golf/quick_player.h"
#include "solver/odds/golf/sweep.h"
#include "solver/odds/simulation.h"
#include "solver/odds/tables.h"
#include "solver/solve.h"

namespace dealproof::odds {
namespace {

using Deals = std::vector<PartialDeal>;

double CpuSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void PrintTimes(std::string_view what, std::vector<double> seconds) {
  std::ranges::sort(seconds);
  const auto ms = [&](size_t percent) {
    return 1000 * seconds[(seconds.size() - 1) * percent / 100];
  };
  fmt::print("{}, {} times: median {:.1f} ms, 99% within {:.1f} ms, most {:.1f} ms\n", what,
             seconds.size(), ms(50), ms(99), ms(100));
}

template <typename View>
auto Judged(const View& view, const Care& care = {}) {
  Effort effort({});
  return JudgePosition(view, care, effort);
}

template <typename Visit>
void ForEachTable(const Deals& deals, const Visit& visit) {
  for (const PartialDeal& deal : deals) {
    std::visit([&](const auto& cards) { visit(TableOf(cards, deal)); }, deal.instance);
  }
}

void Speed(const Deals& deals) {
  constexpr int kGoodGames = 20;
  const double start = CpuSeconds();
  for (const PartialDeal& deal : deals) {
    for (int game = 0; game < kGoodGames; ++game) PlayGame(deal, Player::kGood, game, {});
  }
  fmt::print("good: {:.0f} games a second\n",
             static_cast<double>(kGoodGames * deals.size()) / (CpuSeconds() - start));
  std::vector<double> games;
  for (const PartialDeal& deal : deals) {
    const double before = CpuSeconds();
    PlayGame(deal, Player::kBest, 0, {});
    games.push_back(CpuSeconds() - before);
  }
  PrintTimes("a game by best", games);
  std::vector<double> pieces;
  ForEachTable(deals, [&](auto table) {
    while (!table.view().LegalSteps().empty()) {
      const double before = CpuSeconds();
      const auto step = Judged(table.view()).line[0];
      pieces.push_back(CpuSeconds() - before);
      table.Take(step);
    }
  });
  PrintTimes("advice before each move", pieces);
}

// The exact chance at every position of a deal of Golf, whichever way its stock lies.
class Solution {
 public:
  explicit Solution(const GolfView& start)
      : start_(start),
        tableaux_(start, Tableaux::kMostRows, effort_),
        stages_(ExactStages(start, effort_)) {
    const Sweep sweep(start, tableaux_, stages_, Sweep::Keep::kAllStages, effort_);
  }

  double optimum() const { return ByBestRun(stages_[0][0], {}, start_.top()); }

  // The sum of the chance that each run of best loses. In the mean, that is how much less it wins.
  double GivenAway(const GolfWorld& world) const {
    GolfView view = start_;
    double loss = 0;
    Tableau at;
    for (int draws = 0, stage = 0;; ++draws) {
      const Stage& now = stages_[draws][stage];
      const double possible = ByBestRun(now, at, view.top());
      if (possible == 0) return loss;
      for (bool drew = false; !drew;) {
        if (view.LegalSteps().empty()) return loss + (view.cards_left() == 0 ? 0 : possible);
        GolfJudgment advice = Judged(view, {.choice_only = true});
        if (!advice.firm) advice.line.resize(1);
        for (const int step : advice.line) {
          tableaux_.ForEachMove(Tableau(at), [&](Tableaux::Move move, Tableau after) {
            if (move.node == step) at = after;
          });
          drew = step == kDrawStep;
          drew ? view.Draw(world.stock[view.stock() - 1]) : view.Play(step);
        }
      }
      loss += possible - ChanceByDrawing(now, at);
      const auto follows = [&](const Stage& next) {
        return std::ranges::any_of(next.draws, [&](Stage::Draw draw) {
          return draw.from == stage && draw.rank == view.top();
        });
      };
      stage = static_cast<int>(std::ranges::find_if(stages_[draws + 1], follows) -
                               stages_[draws + 1].begin());
    }
  }

 private:
  // Drawing is allowed at any time.
  double ByBestRun(const Stage& stage, Tableau at, int top) const {
    double best = at == tableaux_.empty() ? 1 : ChanceByDrawing(stage, at);
    tableaux_.ForEachMove(at, [&](Tableaux::Move move, Tableau after) {
      if (start_.table().Fits(move.rank, top))
        best = std::max(best, ByBestRun(stage, after, move.rank));
    });
    return best;
  }

  const GolfView& start_;
  Effort effort_{{.memory = size_t{16} << 30}};
  Tableaux tableaux_;
  Stages stages_;
};

void Optimum(const Deals& deals) {
  constexpr int kStocks = 3;
  std::vector<double> seconds;
  double optimum = 0;
  double sum = 0;
  double squares = 0;
  for (const PartialDeal& deal : deals) {
    const GolfTable table = TableOf(std::get<GolfInstance>(deal.instance), deal);
    if (!Tableaux::Suits(table.view()) || table.view().rules().draw != DrawRule::kAnyTime) {
      throw InputError("PRESET", "optimum needs an open tableau, and drawing at any time");
    }
    const double before = CpuSeconds();
    const Solution solution(table.view());
    seconds.push_back(CpuSeconds() - before);
    optimum += solution.optimum();
    GolfGuesser guesser(table.view());
    Random random(seconds.size());
    double loss = solution.GivenAway(table.world()) / kStocks;
    for (int stock = 1; stock < kStocks; ++stock) {
      loss += solution.GivenAway(guesser.Next(random)) / kStocks;
    }
    sum += loss;
    squares += loss * loss;
    fmt::print(stderr, "{:.6f} in {:.1f} s; gave away {:.4f}\n", solution.optimum(), seconds.back(),
               loss);
  }
  const auto n = static_cast<double>(deals.size());
  PrintTimes("exact from the start", seconds);
  fmt::print("the optimum's mean is {:.2f}%; best gives away {:.2f} ± {:.2f} points\n",
             100 * optimum / n, 100 * sum / n,
             100 * kErrors95 * std::sqrt(squares - sum * sum / n) / n);
}

void ExactWithEight(const Deals& deals) {
  std::vector<double> seconds;
  for (const PartialDeal& deal : deals) {
    GolfTable table = TableOf(std::get<GolfInstance>(deal.instance), deal);
    const GolfView start = table.view();
    QuickGolfer golfer(start);
    Effort effort({});
    while (table.view().stock() > 8 && table.view().cards_left() > 0) {
      const int step = golfer.Choose(effort).value();
      golfer.Take(step, table.world());
      table.Take(step);
    }
    const double before = CpuSeconds();
    if (!Judged(table.view()).exact())
      Judged(table.view(), {.work = kNoWorkLimit, .exact_only = true});
    seconds.push_back(CpuSeconds() - before);
  }
  PrintTimes("exact with 8 in the stock", seconds);
}

// The first step of a win of one guess, if search soon finds one.
std::optional<int> VoteOfGuess(const GolfView& view, Random& random) {
  const Answer answer =
      Solve(AsDeal(view, GolfGuesser(view).Next(random)), {Engine::kSearch}, {.work = 1'000'000});
  if (answer.verdict != Verdict::kWinnable) return std::nullopt;
  return std::get<GolfPlayOrder>(answer.moves)[0].from - 1;
}

std::optional<TheGameStep> VoteOfGuess(const TheGameView& view, Random& random) {
  const Answer answer =
      Solve(TheGameTable(view, random).AsPosition(), {Engine::kSearch}, {.work = 20'000});
  if (answer.verdict != Verdict::kWinnable) return std::nullopt;
  const TheGameMove first = std::get<TheGamePlayOrder>(answer.moves)[0];
  return first.turn > 1 ? kEndOfTurn : view.OnFirstTwin({first.card, first.pile - 1});
}

void Vote(const Deals& deals) {
  int by_vote = 0;
  Random random(1);
  ForEachTable(deals, [&](auto table) {
    for (auto legal = table.view().LegalSteps(); !legal.empty();
         legal = table.view().LegalSteps()) {
      std::vector<int> votes(legal.size());
      for (int guess = 0; guess < 16 && legal.size() > 1; ++guess) {
        const auto step = VoteOfGuess(table.view(), random);
        if (step) ++votes[std::ranges::find(legal, *step) - legal.begin()];
      }
      const auto most = std::ranges::max_element(votes);
      // With no vote at all it does as best does, which can only help it.
      table.Take(
          *most > 0
              ? legal[most - votes.begin()]
              : Judged(table.view(), {.work = kUsualWork / 100, .choice_only = true}).line[0]);
    }
    by_vote += table.view().cards_left() == 0 ? 1 : 0;
  });
  const auto by_best = std::ranges::count_if(deals, [](const PartialDeal& deal) {
    return PlayGame(deal, Player::kBest, 0, {}).cards_left == 0;
  });
  fmt::print("of {} deals, the vote wins {} and best wins {}\n", deals.size(), by_vote, by_best);
}

bool WinsAfter(const GolfView& view, int first, Random& random) {
  Effort effort({});
  const GolfWorld world = GolfGuesser(view).Next(random);
  QuickGolfer golfer(view);
  for (std::optional<int> step = first; step; step = golfer.Choose(effort))
    golfer.Take(*step, world);
  return golfer.cards_left() == 0;
}

bool WinsAfter(const TheGameView& view, TheGameStep first, Random& random) {
  Effort effort({});
  TheGameTable table(view, random);
  table.Take(first);
  PlayQuickly(table, effort);
  return table.view().cards_left() == 0;
}

// Every other position is judged by its recommended step, and the rest by any.
void Errors(const Deals& deals) {
  constexpr int kGames = 300;
  struct Bin {
    int positions = 0;
    int inside = 0;
    double said = 0;
    double won = 0;
    double excess = 0;  // Of the squared errors over what the games' own noise explains.
    double spread = 0;
  };
  std::map<int, Bin> bins;
  Random random(1);
  ForEachTable(deals, [&](auto table) {
    for (int steps = random.Below(table.view().cards_left() * 5 / 4); steps > 0; --steps) {
      if (table.view().LegalSteps().empty()) return;
      table.Take(Judged(table.view(), {.work = kUsualWork / 100, .choice_only = true}).line[0]);
    }
    const auto judgment = Judged(table.view());
    if (judgment.exact() || judgment.player != kGoodWithoutSlips) return;
    const auto& one =
        judgment.steps[random.OneIn(2) ? judgment.Best()
                                       : random.Below(static_cast<int>(judgment.steps.size()))];
    if (one.chance.exact) return;
    int wins = 0;
    for (int game = 0; game < kGames; ++game)
      wins += WinsAfter(table.view(), one.step, random) ? 1 : 0;
    const double rate = static_cast<double>(wins) / kGames;
    const double said = one.chance.value;
    const double noise = rate * (1 - rate) / (kGames - 1);
    const double allowed =
        rate < said ? said - one.chance.interval.low : one.chance.interval.high - said;
    Bin& bin = bins[static_cast<int>(5 * said)];
    ++bin.positions;
    bin.inside +=
        std::abs(rate - said) <= std::hypot(allowed, kErrors95 * std::sqrt(noise)) ? 1 : 0;
    bin.said += said;
    bin.won += rate;
    bin.excess += (rate - said) * (rate - said) - noise;
    bin.spread += said * (1 - said);
  });
  for (const auto& [fifth, bin] : bins) {
    fmt::print(
        "rated {:.1f}%, won {:.1f}%; {} of {} within the interval; the error is {:.3f} sqrt(p (1 - "
        "p))\n",
        100 * bin.said / bin.positions, 100 * bin.won / bin.positions, bin.inside, bin.positions,
        std::sqrt(std::max(0.0, bin.excess) / bin.spread));
  }
}

void Run(const std::vector<std::string>& arguments) {
  const std::map<std::string, void (*)(const Deals&)> jobs = {{"speed", Speed},
                                                              {"optimum", Optimum},
                                                              {"exact8", ExactWithEight},
                                                              {"vote", Vote},
                                                              {"errors", Errors}};
  if (arguments.size() < 4 || !jobs.contains(arguments[0])) {
    throw InputError("usage",
                     "odds-bench speed|optimum|exact8|vote|errors PRESET FIRST LAST [PLAYERS]");
  }
  Draft draft = {arguments[1]};
  if (arguments.size() > 4) draft.options = TheGameOptions{.players = std::stoi(arguments[4])};
  const bool face_down =
      FindPreset(draft.preset).game == Game::kGolf && FindGolfPreset(draft.preset).face_down();
  Deals deals;
  for (int number = std::stoi(arguments[2]); number <= std::stoi(arguments[3]); ++number) {
    deals.push_back({DealInstance(draft, number), {}, face_down});
  }
  jobs.at(arguments[0])(deals);
}

}  // namespace
}  // namespace dealproof::odds

int main(int argc, char** argv) try {
  dealproof::odds::Run({argv + 1, argv + argc});
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
