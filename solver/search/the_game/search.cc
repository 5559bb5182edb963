// Search for The Game: sweeps of growing width, until one wins or one is exact.
#include "solver/search/search.h"

#include <algorithm>
#include <utility>

#include "solver/search/the_game/sweep.h"

namespace dealproof {
namespace the_game {
namespace {

class Widening {
 public:
  Widening(const TheGameInstance& instance, const Budget& budget)
      : budget_(budget), graph_(instance), meter_(budget) {}

  // Goes on until the deal is won or lost, or with `best` until the score is proved.
  Answer Run(bool best) {
    ThriftyGuide guide(graph_);
    const int widest = WidestSweep(graph_, budget_.memory);
    Limit limit = Limit::kNone;
    for (int width = 0; bound_ < (best ? left() : std::min(left(), 1));) {
      if (meter_.stopped() || width == widest) {
        limit = meter_.stopped() ? meter_.limit() : Limit::kMemory;
        break;
      }
      width = std::min(widest, std::max(1, 4 * width));
      const int most_left = best ? left() - 1 : 0;
      SweepResult result = Sweep(graph_, {width, most_left, budget_.seed}, guide, meter_);
      if (result.moves.size() > moves_.size()) moves_ = std::move(result.moves);
      if (result.exact) bound_ = std::min(left(), most_left + 1);
    }
    Answer answer = {.limit = limit, .moves = TheGamePlayOrder()};
    if (left() == 0) answer.verdict = Verdict::kWinnable;
    if (bound_ > 0) answer.verdict = Verdict::kUnwinnable;
    if (best) answer.score = Score{left(), bound_};
    if (best || left() == 0) answer.moves = moves_;
    answer.statistics = {.engine = Engine::kSearch,
                         .method = bound_ > 0 ? "exhaustive" : "beam",
                         .work = meter_.work(),
                         .solve_seconds = SecondsSince(started_)};
    return answer;
  }

 private:
  int left() const { return graph_.cards_left() - static_cast<int>(moves_.size()); }

  Clock::time_point started_ = Clock::now();
  const Budget& budget_;
  StateGraph graph_;
  Meter meter_;
  TheGamePlayOrder moves_;
  int bound_ = 0;
};

}  // namespace
}  // namespace the_game

Answer Search(const TheGameInstance& instance, const Budget& budget) {
  return the_game::Widening(instance, budget).Run(false);
}

Answer SearchBest(const TheGameInstance& instance, const Budget& budget) {
  return the_game::Widening(instance, budget).Run(true);
}

}  // namespace dealproof
