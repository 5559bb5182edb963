// The Game for one player, as the paths of PilePaths, which must meet the Deadlines.
//
// In the lazy form, cycles are forbidden and deadlines stated only as models break them. The CNF
// then starts as small as the graphs are.
#include <algorithm>

#include "encoder/the_game/deadlines.h"
#include "encoder/the_game/paths.h"

namespace dealproof {
namespace {

class TheGameSuccessor : public Decoder {
 public:
  TheGameSuccessor(const TheGameInstance& instance, const EncodingRequest& request, Cnf& cnf)
      : deal_(instance, cnf), paths_(deal_, request, cnf), deadlines_(deal_, paths_, cnf) {
    if (request.lazy) return;
    paths_.ForbidAllCycles(cnf);
    deadlines_.StateAll(cnf);
  }

  void Refine(const Model& model, Cnf& cnf) override {
    if (!paths_.ForbidCyclesOf(model, cnf)) deadlines_.StateMissed(model, cnf);
  }

  PlayOrder Decode(const Model& model) const override {
    std::vector<TheGameOutlook::Placement> placements;
    for (int pile = 0; pile < deal_.piles(); ++pile) {
      for (const int card : paths_.Path(pile, model)) placements.push_back({card, pile});
    }
    const std::vector<int> ready = deadlines_.ReadyTimes(model);
    std::ranges::stable_sort(placements, {}, [&](auto one) { return ready[one.card]; });
    return deal_.Moves(placements, deadlines_.TurnLengths(model));
  }

 private:
  TheGameOutlook deal_;
  PilePaths paths_;
  Deadlines deadlines_;
};

}  // namespace

std::unique_ptr<Decoder> EncodeTheGameSuccessor(const TheGameInstance& instance,
                                                const EncodingRequest& request, Cnf& cnf) {
  return std::make_unique<TheGameSuccessor>(instance, request, cnf);
}

}  // namespace dealproof
