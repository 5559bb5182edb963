#include "encoder/golf/first_cards.h"

#include <map>
#include <utility>

namespace dealproof {
namespace {

class Spread {
 public:
  using NodesByRank = std::map<int, std::vector<int>>;

  Spread(const GolfOutlook& deal, const RunChoice& runs, int run, const NodesByRank& nodes)
      : deal_(deal), runs_(runs), run_(run), base_(deal.rank(deal.base(run))), nodes_(nodes) {}

  void Write(const RankCounts& counts, std::span<const std::vector<int>> above,
             std::vector<FirstCard>& firsts, Cnf& cnf) {
    for (const int step : {1, -1}) RanksAreReachedInTurn(step, cnf);
    for (const auto& [way, reaches] : reaches_) {
      const auto [rank, step] = way;
      Literals choices;
      for (const int node : nodes_.at(rank)) {
        const Literal first = cnf.Variable("{} is the first of its rank in run {}, going {}",
                                           deal_.name(node), run_, step > 0 ? "up" : "down");
        choices.push_back(first);
        firsts.push_back({node, run_, first});
        cnf.Add({~first, runs_.In(node, run_)});
        cnf.Add({~first, counts.OnRank(node, Next(rank, -step))});
        CardsBeyondAreGone(first, rank, step, above[node], cnf);
      }
      cnf.Add({~reaches}, choices);
    }
    for (const auto& [rank, nodes] : nodes_) {
      if (rank == base_) continue;
      for (const int node : nodes) {
        cnf.Add({~runs_.In(node, run_), Reaches(rank, 1), Reaches(rank, -1)});
      }
    }
    cnf.Add({~counts.Carries(deal_.base(run_)), Reaches(Next(base_, 1), 1),
             Reaches(Next(base_, -1), -1)});
  }

 private:
  int ranks() const { return deal_.instance().ranks(); }
  bool wraps() const { return deal_.instance().table().wraps(); }

  // Past either end of a line, a rank that no card has.
  int Next(int rank, int step) const {
    return wraps() ? (rank - 1 + step + ranks()) % ranks() + 1 : rank + step;
  }
  // How many such steps lead from the base to the rank. Negative if none do.
  int Steps(int rank, int step) const {
    const int steps = (rank - base_) * step;
    return wraps() ? (steps + ranks()) % ranks() : steps;
  }
  Literal Reaches(int rank, int step) const {
    const auto found = reaches_.find({rank, step});
    return found == reaches_.end() ? kFalse : found->second;
  }

  void RanksAreReachedInTurn(int step, Cnf& cnf) {
    Literal nearer = kTrue;
    for (int rank = Next(base_, step); rank != base_ && nodes_.contains(rank);
         rank = Next(rank, step)) {
      const Literal reaches =
          cnf.Variable("run {} goes {} to rank {}", run_, step > 0 ? "up" : "down", rank);
      cnf.Add({~reaches, std::exchange(nearer, reaches)});
      reaches_[{rank, step}] = reaches;
    }
  }

  void CardsBeyondAreGone(Literal first, int rank, int step, std::span<const int> above,
                          Cnf& cnf) const {
    for (const int upper : above) {
      const int theirs = deal_.rank(upper);
      if (Steps(theirs, step) < Steps(rank, step)) continue;
      cnf.Add(
          {~first, runs_.By(upper, run_ - 1), theirs == rank ? kFalse : Reaches(theirs, -step)});
    }
  }

  const GolfOutlook& deal_;
  const RunChoice& runs_;
  int run_;
  int base_;  // Its rank.
  const NodesByRank& nodes_;
  std::map<std::pair<int, int>, Literal> reaches_;  // By rank and step.
};

}  // namespace

std::vector<FirstCard> RunsSpreadFromTheirBases(const GolfOutlook& deal, const RunChoice& runs,
                                                const RankCounts& counts, Cnf& cnf) {
  if (!deal.instance().table().neighbours_only()) return {};
  std::vector<Spread::NodesByRank> nodes(deal.draws() + 1);
  std::vector<std::vector<int>> above;
  for (int node = 0; node < deal.nodes(); ++node) {
    for (const int run : deal.runs(node)) nodes[run][deal.rank(node)].push_back(node);
    above.push_back(deal.CardsAbove(node));
    cnf.Step();
  }
  std::vector<FirstCard> firsts;
  for (int run = 0; run <= deal.draws(); ++run) {
    if (deal.rank(deal.base(run)) == kEmptyFoundation) continue;
    Spread(deal, runs, run, nodes[run]).Write(counts, above, firsts, cnf);
  }
  return firsts;
}

}  // namespace dealproof
