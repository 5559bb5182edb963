// Golf as one transitive order of the tableau, in which each card directly follows the card that it
// lands on. Cards that are never played come last. Beside the variables of GolfRuns:
//
//   Before(a, b)   node a is played before node b
#include <algorithm>

#include "encoder/golf/runs.h"

namespace dealproof {
namespace {

class GolfSuccessor : public GolfRuns {
 public:
  GolfSuccessor(const GolfInstance& instance, const EncodingRequest& request, Cnf& cnf)
      : GolfRuns(instance, request.goal, cnf) {
    const int64_t nodes = deal().nodes();
    cnf.Expect(nodes * nodes * nodes / 6);
    CoveringCardsComeFirst(cnf);
    OrderIsTransitive(cnf);
    OrderFollowsTheRuns(cnf);
    NothingComesBetweenALanding(cnf);
    if (request.symmetry_breaking) ExposedRivalsGoFirst(cnf);
  }

 private:
  Literal Before(int a, int b) const { return a < b ? before_[b][a] : ~before_[a][b]; }

  // A node that covers another has the lower number.
  void CoveringCardsComeFirst(Cnf& cnf) {
    for (int b = 0; b < deal().nodes(); ++b) {
      Literals& row = before_.emplace_back(b);
      for (int a = 0; a < b; ++a) {
        const bool covers = std::ranges::any_of(deal().instance().covered_by(b), [&](int upper) {
          return a == upper || (a < upper && Before(a, upper) == kTrue);
        });
        row[a] =
            covers ? kTrue : cnf.Variable("{} is played before {}", deal().Name(a), deal().Name(b));
      }
    }
  }

  void OrderIsTransitive(Cnf& cnf) const {
    for (int c = 0; c < deal().nodes(); ++c) {
      for (int b = 0; b < c; ++b) {
        for (int a = 0; a < b; ++a) {
          cnf.Add({~Before(a, b), ~Before(b, c), Before(a, c)});
          cnf.Add({Before(a, b), Before(b, c), ~Before(a, c)});
        }
      }
    }
  }

  void OrderFollowsTheRuns(Cnf& cnf) const {
    for (int b = 0; b < deal().nodes(); ++b) {
      for (int a = 0; a < deal().nodes(); ++a) {
        if (a == b || Before(a, b).constant()) continue;
        for (const int run : deal().runs(b)) cnf.Add({~Before(a, b), ~By(b, run), By(a, run)});
      }
    }
  }

  void NothingComesBetweenALanding(Cnf& cnf) const {
    for (const auto& [node, on, chosen] : landings()) {
      const bool on_base = on >= deal().nodes();
      if (!on_base) cnf.Add({~chosen, Before(on, node)});
      for (int other = 0; other < deal().nodes(); ++other) {
        if (other == node || other == on) continue;
        const Literal earlier = on_base ? By(other, deal().first_run(on) - 1) : Before(other, on);
        cnf.Add({~chosen, ~Before(other, node), earlier});
      }
    }
  }

  void ExposedRivalsGoFirst(Cnf& cnf) const {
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

  std::vector<Literals> before_;  // before_[b][a] for a < b.
};

}  // namespace

std::unique_ptr<Decoder> EncodeGolfSuccessor(const Instance& instance,
                                             const EncodingRequest& request, Cnf& cnf) {
  return std::make_unique<GolfSuccessor>(std::get<GolfInstance>(instance), request, cnf);
}

}  // namespace dealproof
