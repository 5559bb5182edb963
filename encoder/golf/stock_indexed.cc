// Golf, indexed by the position in the stock. GolfRuns says which run each card is in, and that
// orders cards of different runs. Within a run it is enough that landing and covering form no
// cycle, so no variable says when a card is played, and the CNF grows with the deal's landings
// rather than with its pairs of cards.
#include "encoder/acyclic.h"
#include "encoder/golf/runs.h"

namespace dealproof {
namespace {

class GolfStockIndexed : public GolfRuns {
 public:
  GolfStockIndexed(const GolfInstance& instance, const EncodingRequest& request, Cnf& cnf)
      : GolfRuns(instance, request, cnf) {
    NoCardComesBeforeItself(cnf);
    if (request.symmetry_breaking) ExposedRivalsGoFirst(cnf);
  }

 private:
  void NoCardComesBeforeItself(Cnf& cnf) const {
    std::vector<Arc> arcs;
    for (const auto& [node, on, chosen] : landings().all()) {
      if (on < deal().nodes()) arcs.push_back({on, node, chosen});
    }
    for (int node = 0; node < deal().nodes(); ++node) {
      for (const int lower : deal().instance().covers(node)) {
        if (deal().ShareARun(node, lower)) arcs.push_back({node, lower, kTrue});
      }
    }
    ForbidCycles(cnf, deal().nodes(), arcs);
  }

  // A rival that is exposed when a run starts is played in that run, if the node is.
  void ExposedRivalsGoFirst(Cnf& cnf) const {
    for (int node = 0; node < deal().nodes(); ++node) {
      for (const int rival : deal().Rivals(node, cnf)) {
        for (const int run : deal().runs(node)) {
          Literals covered;
          for (const int upper : deal().instance().covered_by(rival)) {
            covered.push_back(~By(upper, run - 1));
          }
          cnf.Add({~In(node, run), By(rival, run)}, covered);
        }
      }
    }
  }
};

}  // namespace

std::unique_ptr<Decoder> EncodeGolfStockIndexed(const GolfInstance& instance,
                                                const EncodingRequest& request, Cnf& cnf) {
  return std::make_unique<GolfStockIndexed>(instance, request, cnf);
}

}  // namespace dealproof
