#include "encoder/golf/runs.h"

#include <algorithm>
#include <map>

namespace dealproof {
namespace {

std::vector<Ladder> EachCardIsInOneOfItsRuns(const GolfOutlook& deal, Cnf& cnf) {
  std::vector<Ladder> ladders;
  for (int card = 0; card < deal.cards(); ++card) {
    const Ladder& ladder = ladders.emplace_back(cnf, deal.first_run(card), deal.last_run(card),
                                                card < deal.nodes() && !deal.must_win(),
                                                deal.name(card) + " is played in or before run", 0);
    for (int run = ladder.first(); run <= ladder.last(); ++run) {
      if (std::ranges::binary_search(deal.runs(card), run)) continue;
      cnf.Add({~ladder.By(run), ladder.By(run - 1)});
    }
  }
  return ladders;
}

}  // namespace

GolfRuns::GolfRuns(const GolfInstance& instance, const EncodingRequest& request, Cnf& cnf)
    : deal_(instance, request.goal, cnf),
      run_(EachCardIsInOneOfItsRuns(deal_, cnf)),
      counts_(deal_, PlayedNodes(), cnf) {
  EachNodeLandsOnACardOfItsOwn(cnf);
  LandingStaysInTheRun(cnf);
  NodesWaitForThoseOnThem(cnf);
  if (instance.rules().draw == DrawRule::kWhenStuck) {
    DrawsOnlyWhenStuck(cnf);
  } else if (request.symmetry_breaking) {
    RunsStartAtTheFirstFit(cnf);
  }
  if (deal_.must_win()) return;
  won_ = Ladder(cnf, 0, deal_.draws(), true, "the tableau is empty after run", 0);
  for (int run = 0; run <= deal_.draws(); ++run) {
    for (int node = 0; node < deal_.nodes(); ++node) cnf.Add({~won_.By(run), By(node, run)});
  }
}

Literal GolfRuns::DrawsAtMost(int draws) const { return won_.By(draws); }

Literals GolfRuns::PlayedNodes() const {
  Literals played(deal_.nodes());
  for (int node = 0; node < deal_.nodes(); ++node) played[node] = Played(node);
  return played;
}

bool GolfRuns::MayLand(int node, int on) const {
  if (on == node || std::ranges::binary_search(deal_.instance().covers(node), on)) return false;
  return std::ranges::any_of(
      deal_.runs(on), [&](int run) { return std::ranges::binary_search(deal_.runs(node), run); });
}

void GolfRuns::EachNodeLandsOnACardOfItsOwn(Cnf& cnf) {
  std::vector<Literals> carried(deal_.cards());
  for (int node = 0; node < deal_.nodes(); ++node) {
    for (const int top : deal_.tops_for(deal_.rank(node))) {
      Literals choices = {~counts_.OnRank(node, top)};
      for (const int on : deal_.cards_of_rank(top)) {
        cnf.Step();
        if (!MayLand(node, on)) continue;
        choices.push_back(cnf.Variable("{} lands on {}", deal_.name(node), deal_.name(on)));
        carried[on].push_back(choices.back());
        landings_.push_back({node, on, choices.back()});
      }
      AddExactlyOne(cnf, choices);
    }
  }
  for (int card = 0; card < deal_.cards(); ++card) {
    carried[card].push_back(~counts_.Carries(card));
    AddExactlyOne(cnf, carried[card]);
  }
}

void GolfRuns::LandingStaysInTheRun(Cnf& cnf) const {
  for (const auto& [node, on, chosen] : landings_) {
    const int first = std::max(deal_.first_run(node), deal_.first_run(on));
    const int last = std::min(deal_.last_run(node), deal_.last_run(on));
    for (int run = first - 1; run <= last; ++run) {
      cnf.Add({~chosen, ~By(node, run), By(on, run)});
      cnf.Add({~chosen, By(node, run), ~By(on, run)});
    }
  }
  for (int node = 0; node < deal_.nodes(); ++node) {
    for (const int run : deal_.runs(node)) {
      cnf.Add({~By(node, run), By(node, run - 1), counts_.Carries(deal_.base(run))});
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
      cnf.Add({~By(card, run), By(card, run - 1), counts_.Carries(card), ends});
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
  for (const auto& [node, on, chosen] : landings_) {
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

PlayOrder GolfRuns::Decode(const Model& model) const {
  constexpr int kNone = -1;
  std::vector<int> carried(deal_.cards(), kNone);
  for (const auto& [node, on, chosen] : landings_) {
    if (model[chosen]) carried[on] = node;
  }
  std::vector<int> order;
  for (int run = 0; run <= deal_.draws(); ++run) {
    for (int card = deal_.base(run); card != kNone; card = carried[card]) order.push_back(card);
  }
  return deal_.Moves(order);
}

}  // namespace dealproof
