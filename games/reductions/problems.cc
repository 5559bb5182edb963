#include "games/reductions/problems.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>
#include <variant>

#include "games/reductions/hamiltonian_path.h"
#include "games/reductions/swap_or_not.h"
#include "games/reductions/three_sat.h"
#include "games/rules/input_error.h"

namespace dealproof {
namespace {

using Source = std::variant<std::string_view, RandomSource>;

constexpr int kUsualDegree = 6;
constexpr int kSwapsPerElement = 2;
constexpr int kVerticesPerPath = 10;

std::string WriteLine(const std::vector<int>& numbers) {
  return fmt::format("{}\n", fmt::join(numbers, " "));
}

std::string WritePathCover(const PathCover& paths) {
  std::string text;
  for (const std::vector<int>& path : paths) text += WriteLine(path);
  return text;
}

std::string WriteSwapChoices(const SwapChoices& choices) {
  return WriteLine({choices.begin(), choices.end()});
}

HandAndPlay TurnOf(const ProblemOptions& options) {
  const int play = options.play.value_or(1);
  RequireInRange("play", play, 1, InstanceLimits().cards);
  return {.hand = options.hand.value_or(play + 1), .play = play};
}

template <typename Reduction, typename Problem, typename Solution>
Reduced AsText(Reduction made, const Generated<Problem, Solution>& source,
               std::string (*write_problem)(const Problem&),
               Solution (*read_solution)(std::string_view, const Problem&),
               std::string (*write_solution)(const Solution&)) {
  using Moves = decltype(made.Forward(*source.solution));
  const auto reduction = std::make_shared<const Reduction>(std::move(made));
  return {
      .instance = reduction->instance(),
      .source = write_problem(source.problem),
      .planted = source.solution ? std::optional(write_solution(*source.solution)) : std::nullopt,
      .forward = [=, problem = source.problem](std::string_view text) -> PlayOrder {
        return reduction->Forward(read_solution(text, problem));
      },
      .backward =
          [=](const PlayOrder& moves) {
            return write_solution(reduction->Backward(std::get<Moves>(moves)));
          }};
}

Reduced ReduceThreeSat(const Source& source, const ProblemOptions& /*options*/) {
  Generated<Formula, Assignment> made;
  if (const auto* random = std::get_if<RandomSource>(&source)) {
    made = RandomRestrictedFormula(random->size, random->plant, random->seed);
  } else {
    made.problem = ReadFormula(std::get<std::string_view>(source));
  }
  return AsText(ThreeSatReduction(made.problem), made, WriteFormula, ReadAssignment,
                WriteAssignment);
}

Reduced ReduceHamiltonianPath(const Source& source, const ProblemOptions& options) {
  Generated<HamiltonianPath, VertexPath> made;
  if (const auto* random = std::get_if<RandomSource>(&source)) {
    made = RandomHamiltonianPath(random->size, options.degree.value_or(kUsualDegree), random->plant,
                                 random->seed);
  } else {
    made.problem = ReadGraph(std::get<std::string_view>(source));
    if (options.cycle && options.to) throw InputError("--to", "a cycle ends where it starts");
    made.problem.directed |= options.directed;
    made.problem.cycle = options.cycle;
    made.problem.from = options.from.value_or(made.problem.from);
    made.problem.to = options.to.value_or(made.problem.to);
  }
  const HamiltonianPath& problem = made.problem;
  Reduced reduced = AsText(HamiltonianPathReduction(problem, options.deck_size), made, WriteGraph,
                           ReadVertexPath, WriteLine);
  if (problem.posed_as_cycle && !problem.cycle) {
    reduced.notes.push_back(
        fmt::format("an HCP file asks for a cycle, but this deal asks for a "
                    "path from {} to {}; give --cycle for the cycle",
                    problem.from, problem.to));
  }
  return reduced;
}

Reduced ReduceSwapOrNot(const Source& source, const ProblemOptions& options) {
  Generated<SwapOrNot, SwapChoices> made;
  if (const auto* random = std::get_if<RandomSource>(&source)) {
    RequireInRange("size", random->size, 2, InstanceLimits().piles);
    made = RandomSwapOrNot(random->size, options.swaps.value_or(kSwapsPerElement * random->size),
                           random->plant, random->seed);
  } else {
    made.problem = ReadSwapOrNot(std::get<std::string_view>(source));
  }
  return AsText(SwapOrNotReduction(made.problem, TurnOf(options)), made, WriteSwapOrNot,
                ReadSwapChoices, WriteSwapChoices);
}

Reduced ReduceDagPathCover(const Source& source, const ProblemOptions& options) {
  Generated<DagPathCover, PathCover> made;
  if (const auto* random = std::get_if<RandomSource>(&source)) {
    const int paths = options.paths.value_or(std::max(2, random->size / kVerticesPerPath));
    made = RandomDagPathCover(random->size, paths, random->plant, random->seed);
  } else {
    made.problem = ReadDagPathCover(std::get<std::string_view>(source));
  }
  return AsText(DagPathCoverReduction(made.problem, TurnOf(options)), made, WriteDagPathCover,
                ReadPathCover, WritePathCover);
}

struct NamedProblem {
  std::string_view name;
  std::string_view size_unit;
  std::string_view file_options;
  std::string_view random_options;
  Reduced (*reduce)(const Source&, const ProblemOptions&);
};

constexpr std::array<NamedProblem, 4> kProblems = {{
    {"3sat", "3SAT variables", "", "", ReduceThreeSat},
    {"hamiltonian-path", "vertices", "--from --to --directed --cycle --deck-size",
     "--degree --deck-size", ReduceHamiltonianPath},
    {"swap-or-not", "elements", "--hand --play", "--swaps --hand --play", ReduceSwapOrNot},
    {"dag-path-cover", "vertices", "--hand --play", "--paths --hand --play", ReduceDagPathCover},
}};

const NamedProblem& FindProblem(std::string_view name) {
  const auto found = std::ranges::find(kProblems, name, &NamedProblem::name);
  if (found == kProblems.end()) throw InputError("", UnknownName("problem", name, ProblemNames()));
  return *found;
}

void RefuseOthers(const ProblemOptions& options, std::string_view allowed,
                  const std::string& what) {
  const std::pair<std::string_view, bool> given[] = {
      {"--from", options.from.has_value()},     {"--to", options.to.has_value()},
      {"--directed", options.directed},         {"--deck-size", options.deck_size.has_value()},
      {"--hand", options.hand.has_value()},     {"--play", options.play.has_value()},
      {"--degree", options.degree.has_value()}, {"--swaps", options.swaps.has_value()},
      {"--paths", options.paths.has_value()},   {"--cycle", options.cycle}};
  for (const auto& [flag, is_given] : given) {
    if (!is_given || allowed.find(flag) != std::string_view::npos) continue;
    throw InputError(std::string(flag), "does not apply to " + what);
  }
}

}  // namespace

std::span<const std::string> ProblemNames() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> list(kProblems.size());
    std::ranges::transform(kProblems, list.begin(), &NamedProblem::name);
    return list;
  }();
  return names;
}

std::string_view SizeUnit(std::string_view problem) { return FindProblem(problem).size_unit; }

bool RandomProblemTakes(std::string_view problem, std::string_view flag) {
  return FindProblem(problem).random_options.find(flag) != std::string_view::npos;
}

Reduced Reduce(std::string_view problem, std::string_view utf8, const ProblemOptions& options) {
  const NamedProblem& found = FindProblem(problem);
  RefuseOthers(options, found.file_options, fmt::format("a {} file", problem));
  return found.reduce(utf8, options);
}

Reduced Reduce(std::string_view problem, RandomSource source, const ProblemOptions& options) {
  const NamedProblem& found = FindProblem(problem);
  RefuseOthers(options, found.random_options, fmt::format("a random {} problem", problem));
  return found.reduce(source, options);
}

}  // namespace dealproof
