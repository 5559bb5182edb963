#include "client/solving_flags.h"

namespace dealproof {

void DeclareSolvingFlags(Flags& flags, v1::Options& options) {
  flags.Group("Solving");
  flags.Choice<v1::Engine>(
      "--engine", "engine", "Who solves (auto)",
      {{"auto", v1::ENGINE_AUTO}, {"sat", v1::ENGINE_SAT}, {"search", v1::ENGINE_SEARCH}},
      [&options](v1::Engine engine) { options.set_engine(engine); });
  DeclareEncodingFlag(flags, options);
  DeclareCnfFlags(flags, options);
  DeclareBudgetFlags(flags, options);
}

void DeclareBudgetFlags(Flags& flags, v1::Options& options, const std::string& work_help,
                        const std::string& time_help) {
  flags.Group("Solving");
  flags.Value("--time-limit", "SECONDS", time_help, [&options](const std::string& text) {
    options.set_time_limit_seconds(Flags::ParseNumber(text, 0.0));
    if (options.time_limit_seconds() == 0) throw InputError("", "must be above 0");
  });
  flags.Number<uint64_t>("--work-limit", work_help, 1,
                         [&options](uint64_t work) { options.set_work_limit(work); });
  flags.Number<uint64_t>("--seed", "For the engines' random choices (0)", 0,
                         [&options](uint64_t seed) { options.set_seed(seed); });
}

void DeclarePlayerFlag(Flags& flags, const std::string& help,
                       std::function<void(v1::Player)> take) {
  std::vector<std::pair<std::string, v1::Player>> players;
  for (const v1::Player player : {v1::PLAYER_CASUAL, v1::PLAYER_GOOD, v1::PLAYER_BEST}) {
    players.emplace_back(PlayerName(player), player);
  }
  flags.Choice<v1::Player>("--player", "player", help, players, std::move(take));
}

std::string PlayerName(v1::Player player) {
  return player == v1::PLAYER_CASUAL ? "casual" : player == v1::PLAYER_BEST ? "best" : "good";
}

void DeclareCnfFlags(Flags& flags, v1::Options& options) {
  flags.Group("Solving");
  flags.Choice<v1::AtMostOne>("--at-most-one", "at-most-one encoding",
                              "How the CNF says 'at most one'",
                              {{"pairwise", v1::AT_MOST_ONE_PAIRWISE},
                               {"sequential", v1::AT_MOST_ONE_SEQUENTIAL},
                               {"commander", v1::AT_MOST_ONE_COMMANDER},
                               {"product", v1::AT_MOST_ONE_PRODUCT}},
                              [&options](v1::AtMostOne way) { options.set_at_most_one(way); });
  flags.Toggle("--symmetry-breaking", "Add clauses that break symmetries",
               [&options](bool on) { options.set_symmetry_breaking(on); });
}

void DeclareEncodingFlag(Flags& flags, v1::Options& options) {
  flags.Group("Solving");
  flags.Text("--encoding", "NAME", "A SAT encoding; 'describe' lists them",
             *options.mutable_encoding());
}

}  // namespace dealproof
