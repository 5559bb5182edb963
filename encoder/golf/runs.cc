#include "encoder/golf/runs.h"

#include <algorithm>
#include <functional>
#include <map>

namespace dealproof {

GolfRuns::GolfRuns(const GolfInstance& instance, const EncodingRequest& request, Cnf& cnf)
    : deal_(instance, request.goal, cnf),
      runs_(deal_, cnf),
      counts_(deal_, deal_.names(), runs_.played(), cnf),
      landings_(deal_, counts_, deal_.names(), std::bind_front(&GolfRuns::MayLand, this), cnf),
      first_cards_(RunsSpreadFromTheirBases(deal_, runs_, counts_, cnf)) {
  LandingStaysInTheRun(cnf);
  NodesWaitForThoseOnThem(cnf);
  if (instance.rules().draw == DrawRule::kWhenStuck) {
    DrawsOnlyWhenStuck(cnf);
  } else if (request.symmetry_breaking) {
    RunsStartAtTheFirstFit(cnf);
  }
  if (deal_.must_win()) return;
  won_ = Ladder(cnf, 0, deal_.draws(), true, "the tableau is empty after run", 0);
  for (int node = 0; node < deal_.nodes(); ++node) {
    cnf.Add({~won_.Ever(), Played(node)});
    for (const int run : deal_.runs(node)) cnf.Add({~won_.By(run - 1), By(node, run - 1)});
  }
}

bool GolfRuns::MayLand(int node, int on) const {
  return !std::ranges::binary_search(deal_.instance().covers(node), on) &&
         deal_.ShareARun(on, node);
}

void GolfRuns::LandingStaysInTheRun(Cnf& cnf) const {
  const auto no_later = [&](Literal made, int card, int other) {
    for (const int run : deal_.runs(other)) cnf.Add({~made, ~By(other, run), By(card, run)});
  };
  for (const auto& [node, other, made] : landings_.joints()) {
    no_later(made, node, other);
    no_later(made, other, node);
  }
  for (int node = 0; node < deal_.nodes(); ++node) {
    for (const int run : deal_.runs(node)) {
      cnf.Add({~In(node, run), counts_.Carries(deal_.base(run))});
    }
  }
}

void GolfRuns::NodesWaitForThoseOnThem(Cnf& cnf) const {
  for (int node = 0; node < deal_.nodes(); ++node) {
    for (const int upper : deal_.instance().covered_by(node)) {
      for (const int run : deal_.runs(node)) cnf.Add({~By(node, run), By(upper, run)});
    }
  }
}

// A run ends on its one card that carries no other. No exposed node may fit on that card.
void GolfRuns::DrawsOnlyWhenStuck(Cnf& cnf) const {
  std::vector<std::map<int, Literal>> ends_on(deal_.draws());  // By run, then rank.
  for (int card = 0; card < deal_.cards(); ++card) {
    for (const int run : deal_.runs(card)) {
      if (run == deal_.draws()) break;
      Literal& ends = ends_on[run][deal_.rank(card)];
      if (ends == kFalse) ends = cnf.Variable("run {} ends on rank {}", run, deal_.rank(card));
      cnf.Add({~In(card, run), counts_.Carries(card), ends});
    }
  }
  for (int run = 0; run < deal_.draws(); ++run) {
    for (const auto& [top, ends] : ends_on[run]) {
      for (const int rank : deal_.ranks_on(top)) {
        for (const int node : deal_.nodes_of_rank(rank)) {
          Literals covered;
          for (const int upper : deal_.instance().covered_by(node)) {
            covered.push_back(~By(upper, run));
          }
          cnf.Add({~ends, By(node, run)}, covered);
        }
      }
    }
  }
}

// A run could as well start on an earlier base that fits, if nothing is played in between.
void GolfRuns::RunsStartAtTheFirstFit(Cnf& cnf) const {
  for (const auto& [node, on, chosen] : landings_.all()) {
    Literals played_between;
    for (int base = on - 1; base >= deal_.base(0); --base) {
      cnf.Step();
      played_between.push_back(counts_.Carries(base));
      if (!deal_.instance().Fits(deal_.rank(node), deal_.rank(base))) continue;
      cnf.Add({~chosen}, played_between);
      break;
    }
  }
}

}  // namespace dealproof
