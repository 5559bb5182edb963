// Golf without a stock, ranks first and cards second. A win is one walk along the ranks, and the
// counts of the ranks nearly fix how often it takes each step. So the landings and the order are
// stated of *visits*, such as "the second 7 to be played", and what the solver learns about them
// holds whichever 7 that is. Only the covers speak of cards.
//
// The visits of a rank borrow the numbers of its nodes, in order. Beside the variables of
// RankCounts and Landings, which are of visits:
//
//   Before(a, b)       visit a comes before visit b
//   nth_[node].By(i)   the node makes visit i of its rank, or an earlier one
#include <algorithm>
#include <string>

#include "encoder/golf/landings.h"

namespace dealproof {
namespace {

class GolfRankOrder : public Decoder {
 public:
  GolfRankOrder(const GolfInstance& instance, Cnf& cnf)
      : deal_(instance, Goal::kWin, cnf),
        names_(NameVisits()),
        counts_(deal_, names_, Literals(deal_.nodes(), kTrue), cnf),
        landings_(
            deal_, counts_, names_,
            [&](int visit, int on) { return on < deal_.nodes() || Visits(visit).front() == visit; },
            cnf) {
    const int64_t nodes = deal_.nodes();
    cnf.Expect(nodes * (nodes + std::ssize(landings_.joints())));
    VisitsOfARankComeInOrder(cnf);
    NothingComesBetweenALanding(cnf);
    EachNodeMakesOneVisit(cnf);
    CoveringCardsComeFirst(cnf);
  }

  PlayOrder Decode(const Model& model) const override {
    std::vector<int> maker(deal_.cards(), deal_.base(0));
    for (int node = 0; node < deal_.nodes(); ++node) {
      maker[Visits(node)[nth_[node].When(model)]] = node;
    }
    std::vector<int> order = landings_.Chains(model);
    for (int& visit : order) visit = maker[visit];
    return deal_.Moves(order);
  }

 private:
  // Those of the node's rank.
  std::span<const int> Visits(int node) const { return deal_.nodes_of_rank(deal_.rank(node)); }

  Literal Before(int a, int b) const {
    if (a == b) return kFalse;
    return a < b ? before_[b][a] : ~before_[a][b];
  }

  std::vector<std::string> NameVisits() const {
    std::vector<std::string> names(deal_.cards(), deal_.name(deal_.base(0)));
    for (int rank = 1; rank <= deal_.instance().ranks(); ++rank) {
      for (int nth = 0; const int visit : deal_.nodes_of_rank(rank)) {
        names[visit] = fmt::format("visit {} of rank {}", ++nth, rank);
      }
    }
    return names;
  }

  void VisitsOfARankComeInOrder(Cnf& cnf) {
    for (int b = 0; b < deal_.nodes(); ++b) {
      Literals& row = before_.emplace_back(b, kTrue);
      for (int a = 0; a < b; ++a) {
        if (deal_.rank(a) == deal_.rank(b)) continue;
        row[a] = cnf.Variable("{} comes before {}", names_[a], names_[b]);
      }
    }
    for (int rank = 1; rank <= deal_.instance().ranks(); ++rank) {
      const std::span<const int> visits = deal_.nodes_of_rank(rank);
      for (size_t i = 1; i < visits.size(); ++i) {
        for (int other = 0; other < deal_.nodes(); ++other) {
          cnf.Add({~Before(other, visits[i - 1]), Before(other, visits[i])});
        }
      }
    }
  }

  void NothingComesBetweenALanding(Cnf& cnf) const {
    for (const auto& [visit, on, chosen] : landings_.all()) {
      if (on < deal_.nodes()) cnf.Add({~chosen, Before(on, visit)});
    }
    for (const auto& [visit, other, made] : landings_.joints()) {
      for (int third = 0; third < deal_.nodes(); ++third) {
        if (third == visit || third == other) continue;
        const Literal earlier = other < deal_.nodes() ? Before(third, other) : kFalse;
        cnf.Add({~made, ~Before(third, visit), earlier});
        cnf.Add({~made, Before(third, visit), ~earlier});
      }
    }
  }

  void EachNodeMakesOneVisit(Cnf& cnf) {
    std::vector<Literals> makers(deal_.nodes());  // By visit.
    for (int node = 0; node < deal_.nodes(); ++node) {
      const std::span<const int> visits = Visits(node);
      const int last = static_cast<int>(visits.size()) - 1;
      const Ladder& nth = nth_.emplace_back(cnf, 0, last, false,
                                            deal_.name(node) + " is played by its rank's visit");
      for (int i = 0; i <= last; ++i) {
        makers[visits[i]].push_back(cnf.Both(nth.By(i), ~nth.By(i - 1)));
      }
    }
    for (const Literals& nodes : makers) AddExactlyOne(cnf, nodes);
  }

  // Of the cards further up too, which the solver would otherwise have to find out.
  void CoveringCardsComeFirst(Cnf& cnf) const {
    for (int node = 0; node < deal_.nodes(); ++node) {
      for (const int upper : deal_.CardsAbove(node)) {
        for (int i = 0; i < std::ssize(Visits(upper)); ++i) {
          for (int j = 0; j < std::ssize(Visits(node)); ++j) {
            cnf.Add({nth_[upper].By(i - 1), ~nth_[node].By(j),
                     Before(Visits(upper)[i], Visits(node)[j])});
          }
        }
      }
    }
  }

  GolfOutlook deal_;
  std::vector<std::string> names_;
  RankCounts counts_;
  Landings landings_;
  std::vector<Literals> before_;  // before_[b][a] for a < b.
  std::vector<Ladder> nth_;
};

}  // namespace

std::unique_ptr<Decoder> EncodeGolfRankOrder(const GolfInstance& instance,
                                             const EncodingRequest& /*request*/, Cnf& cnf) {
  return std::make_unique<GolfRankOrder>(instance, cnf);
}

}  // namespace dealproof
