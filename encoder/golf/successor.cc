#include "encoder/golf/successor.h"

#include <algorithm>

namespace dealproof {

GolfSuccessor::GolfSuccessor(const GolfInstance& instance, const EncodingRequest& request, Cnf& cnf)
    : GolfRuns(instance, request, cnf) {
  const int64_t nodes = deal().nodes();
  cnf.Expect(nodes * (nodes + std::ssize(landings().joints())));
  CoveringCardsComeFirst(cnf);
  NothingComesBetweenALanding(cnf);
  FirstCardsComeFirst(cnf);
  if (request.symmetry_breaking) PreferredCardsGoFirst(cnf);
}

// A node that covers another has the lower number.
void GolfSuccessor::CoveringCardsComeFirst(Cnf& cnf) {
  for (int b = 0; b < deal().nodes(); ++b) {
    Literals& row = before_.emplace_back(b);
    for (int a = 0; a < b; ++a) {
      const bool covers = std::ranges::any_of(deal().instance().covered_by(b), [&](int upper) {
        cnf.Step();
        return a == upper || (a < upper && Before(a, upper) == kTrue);
      });
      row[a] =
          covers ? kTrue : cnf.Variable("{} is played before {}", deal().name(a), deal().name(b));
    }
  }
  for (int node = 0; node < deal().nodes(); ++node) {
    for (const int upper : deal().instance().covered_by(node)) {
      for (int other = 0; other < deal().nodes(); ++other) {
        if (other != node && other != upper) cnf.Add({~Before(other, upper), Before(other, node)});
      }
    }
  }
}

void GolfSuccessor::NothingComesBetweenALanding(Cnf& cnf) const {
  for (const auto& [node, on, chosen] : landings().all()) {
    if (on < deal().nodes()) cnf.Add({~chosen, Before(on, node)});
  }
  for (const auto& [node, other, made] : landings().joints()) {
    const bool on_base = other >= deal().nodes();
    for (int third = 0; third < deal().nodes(); ++third) {
      if (third == node || third == other) continue;
      const Literal earlier =
          on_base ? By(third, deal().first_run(other) - 1) : Before(third, other);
      cnf.Add({~made, ~Before(third, node), earlier});
      cnf.Add({~made, Before(third, node), ~earlier});
    }
  }
}

void GolfSuccessor::FirstCardsComeFirst(Cnf& cnf) const {
  for (const auto& [node, run, chosen] : first_cards()) {
    for (const int other : deal().nodes_of_rank(deal().rank(node))) {
      if (other != node) cnf.Add({~chosen, Before(node, other), By(other, run - 1)});
    }
  }
}

// Two nodes of a rank can trade places if the later one is exposed when the earlier is played, and
// nothing under the earlier one is played in between. Then the preferred one goes first.
void GolfSuccessor::PreferredCardsGoFirst(Cnf& cnf) const {
  const GolfInstance& instance = deal().instance();
  const auto no_later = [&](int a, int b) { return a == b ? kTrue : Before(a, b); };
  for (int node = 0; node < deal().nodes(); ++node) {
    for (const int other : deal().nodes_of_rank(deal().rank(node))) {
      cnf.Step();
      const bool harmless = deal().sooner_is_harmless() ||
                            std::ranges::equal(instance.covers(node), instance.covers(other));
      if (!harmless || !deal().Prefers(other, node)) continue;
      Literals obstacles;
      for (const int upper : instance.covered_by(other)) obstacles.push_back(no_later(node, upper));
      for (const int lower : instance.covers(node)) obstacles.push_back(no_later(lower, other));
      cnf.Add({~Played(node), Before(other, node)}, obstacles);
    }
  }
}

std::unique_ptr<Decoder> EncodeGolfSuccessor(const GolfInstance& instance,
                                             const EncodingRequest& request, Cnf& cnf) {
  return std::make_unique<GolfSuccessor>(instance, request, cnf);
}

}  // namespace dealproof
