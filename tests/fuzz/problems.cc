// The source problems of the reductions with their solutions, and the models of outside SAT
// solvers. Choices: a problem's flags, or a model's game. A line "====" ends a problem's
// text and starts its solution.

#include "games/reductions/problems.h"

#include <optional>
#include <vector>

#include "games/formats/deal_text.h"
#include "games/replay/replay.h"
#include "solver/sat/exchange.h"
#include "tests/fuzz/fuzz.h"

namespace dealproof::testing {

bool FuzzReduction(FuzzInput input, const std::string& problem) {
  constexpr std::string_view kDivider = "\n====\n";
  ProblemOptions options = {.directed = input.Choose(2) == 1};
  for (std::optional<int>* flag :
       {&options.from, &options.to, &options.deck_size, &options.hand, &options.play}) {
    if (const int value = input.Choose(20); value > 0) *flag = value < 18 ? value : 18 - value;
  }
  options.cycle = input.Choose(2) == 1;
  const size_t divider = input.body().find(kDivider);
  std::optional<Reduced> reduced;
  if (!Accepts([&] { reduced = Reduce(problem, input.body().substr(0, divider), options); })) {
    return false;
  }
  Require(Reduce(problem, reduced->source, options).source == reduced->source,
          "a problem reads back");
  if (divider == std::string_view::npos) return true;
  PlayOrder moves;
  if (!Accepts([&] { moves = reduced->forward(input.body().substr(divider + kDivider.size())); })) {
    return false;
  }
  Require(Replay(reduced->instance, moves).outcome == Outcome::kWins, "a solution wins");
  reduced->forward(reduced->backward(moves));
  return true;
}

bool FuzzModel(FuzzInput input) {
  static const std::vector<Instance> deals = {
      ReadDealText("Talon: 5S\nFoundations: AS\n3S 2S\n", Format::kBoard, {}).instance,
      ReadDealText("Hand: 2\nPlay: 1\nPiles: up\nDeck: 2 1 3", Format::kTheGame, {}).instance};
  const Instance& deal = deals[input.Choose(2)];
  Answer answer;
  if (!Accepts([&] { answer = DecodeModel(deal, {"time-indexed"}, {}, input.body(), ""); })) {
    return false;
  }
  Require(answer.verdict != Verdict::kUnwinnable, "no solver's word is taken for a loss");
  Require(
      answer.verdict == Verdict::kUndecided || Replay(deal, answer.moves).outcome == Outcome::kWins,
      "a model wins");
  return true;
}

}  // namespace dealproof::testing
