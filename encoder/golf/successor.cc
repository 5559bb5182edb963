#include "encoder/golf/successor.h"

#include <algorithm>

namespace dealproof {

GolfSuccessor::GolfSuccessor(const GolfInstance& instance, const EncodingRequest& request, Cnf& cnf)
    : GolfRuns(instance, request, cnf) {
  const int64_t nodes = deal().nodes();
  cnf.Expect(nodes * (nodes + std::ssize(landings())));
  CoveringCardsComeFirst(cnf);
  NothingComesBetweenALanding(cnf);
  if (request.symmetry_breaking) ExposedRivalsGoFirst(cnf);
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
  for (const auto& [node, on, chosen] : landings()) {
    const bool on_base = on >= deal().nodes();
    if (!on_base) cnf.Add({~chosen, Before(on, node)});
    for (int other = 0; other < deal().nodes(); ++other) {
      if (other == node || other == on) continue;
      const Literal earlier = on_base ? By(other, deal().first_run(on) - 1) : Before(other, on);
      cnf.Add({~chosen, ~Before(other, node), earlier});
      cnf.Add({~chosen, Before(other, node), ~earlier});
    }
  }
}

void GolfSuccessor::ExposedRivalsGoFirst(Cnf& cnf) const {
  for (int node = 0; node < deal().nodes(); ++node) {
    for (const int rival : deal().Rivals(node, cnf)) {
      Literals covered;
      for (const int upper : deal().instance().covered_by(rival)) {
        covered.push_back(upper == node ? kTrue : Before(node, upper));
      }
      cnf.Add({~Played(node), Before(rival, node)}, covered);
    }
  }
}

std::unique_ptr<Decoder> EncodeGolfSuccessor(const GolfInstance& instance,
                                             const EncodingRequest& request, Cnf& cnf) {
  return std::make_unique<GolfSuccessor>(instance, request, cnf);
}

}  // namespace dealproof
