#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "games/replay/replay.h"
#include "games/rules/golf_position.h"
#include "solver/analysis/moves.h"
#include "solver/analysis/natural_order.h"

namespace dealproof {

auto GolfMoves::Played(const Deal& deal, const Line& line, bool /*turn_ended*/)
    -> std::vector<Step> {
  const ReplayResult replay = Replay(deal, line);
  if (replay.outcome != Outcome::kIllegal) return line;
  throw InputError("played",
                   fmt::format("move {} is illegal: {}", replay.illegal_move, replay.reason));
}

auto GolfMoves::Legal(const Deal& deal) -> std::vector<Step> {
  std::vector<Step> moves;
  for (const int step : GolfPosition(deal).LegalSteps()) {
    moves.push_back(step == kDrawStep ? GolfMove{deal.stock().front(), kFromStock}
                                      : GolfMove{deal.card(step), deal.place(step)});
  }
  return moves;
}

std::vector<size_t> GolfMoves::FirstTwins(const Deal& /*deal*/, std::span<const Step> legal) {
  std::vector<size_t> twins(legal.size());
  std::iota(twins.begin(), twins.end(), 0);
  return twins;
}

auto GolfMoves::Adapt(Line win, const Step& step, const Deal& after) -> std::vector<Line> {
  const auto same_place = std::ranges::find(win, step.from, &GolfMove::from);
  if (same_place != win.end()) win.erase(same_place);
  return {WithoutNeedlessDraws(after, win)};
}

}  // namespace dealproof
