// Golf, move by move. The stock is one more column, whose cards fit on anything, so every win has
// the same length. Beside the variables of Timeline and RankCounts:
//
//   Shows(rank, move)   the foundation shows that rank after the move
//   from_tableau[move]  the move plays a tableau card
#include <algorithm>
#include <map>

#include "encoder/golf/outlook.h"
#include "encoder/golf/rank_counts.h"
#include "encoder/timeline.h"

namespace dealproof {
namespace {

// A card follows the draws of its run, the cards that cover it, and the nodes whose last run is
// before its first. The bounds on its last move mirror these. Move 0 lays the foundation.
std::vector<Timeline::Window> MoveWindows(const GolfOutlook& deal) {
  std::vector<int> surely_before(deal.draws() + 3);  // By run: how many nodes are in earlier runs.
  std::vector<int> maybe_before(deal.draws() + 3);
  for (int node = 0; node < deal.nodes(); ++node) {
    if (deal.must_win()) ++surely_before[deal.last_run(node) + 1];
    ++maybe_before[deal.first_run(node) + 1];
  }
  for (int run = 1; run < std::ssize(maybe_before); ++run) {
    surely_before[run] += surely_before[run - 1];
    maybe_before[run] += maybe_before[run - 1];
  }
  std::vector<Timeline::Window> windows;
  for (int node = 0; node < deal.nodes(); ++node) {
    int first = 1 + deal.first_run(node) + surely_before[deal.first_run(node)];
    for (const int upper : deal.instance().covered_by(node)) {
      first = std::max(first, windows[upper].first + 1);
    }
    const int last = deal.last_run(node) + maybe_before[deal.last_run(node) + 1];
    windows.push_back({deal.Name(node), first, last});
  }
  for (int node = deal.nodes() - 1; node >= 0 && deal.must_win(); --node) {
    for (const int lower : deal.instance().covers(node)) {
      windows[node].last = std::min(windows[node].last, windows[lower].last - 1);
    }
  }
  for (int run = 0; run <= deal.draws(); ++run) {
    windows.push_back(
        {deal.Name(deal.base(run)), run + surely_before[run], run + maybe_before[run]});
  }
  return windows;
}

class GolfTimeIndexed : public Decoder {
 public:
  GolfTimeIndexed(const GolfInstance& instance, const EncodingRequest& request, Cnf& cnf)
      : deal_(instance, request.goal, cnf),
        time_(cnf, MoveWindows(deal_), !deal_.must_win()),
        counts_(deal_, PlayedNodes(), cnf) {
    FoundationShowsTheCardPlayed(cnf);
    CardsWaitForThoseOnThem(cnf);
    NodesFitTheFoundation(cnf);
    CardsCarryTheNextMove(cnf);
    if (instance.rules().draw == DrawRule::kWhenStuck) DrawsOnlyWhenStuck(cnf);
    if (request.symmetry_breaking) ExposedRivalsGoFirst(cnf);
  }

  PlayOrder Decode(const Model& model) const override { return deal_.Moves(time_.Decode(model)); }

  Literal CardsLeftAtMost(int cards) const override { return counts_.CardsLeftAtMost(cards); }
  Literal DrawsAtMost(int draws) const override {
    if (draws >= deal_.draws()) return kTrue;
    return ~time_.By(deal_.base(draws + 1), deal_.nodes() + draws);
  }

 private:
  Literals PlayedNodes() const {
    Literals played(deal_.nodes());
    for (int node = 0; node < deal_.nodes(); ++node) played[node] = time_.Played(node);
    return played;
  }

  Literal Shows(int rank, int move) const {
    const auto found = shows_[move].find(rank);
    return found == shows_[move].end() ? kFalse : found->second;
  }

  // One of these holds unless the node is exposed before the move.
  Literals NotExposed(int node, int move) const {
    Literals reasons = {time_.By(node, move - 1)};
    for (const int upper : deal_.instance().covered_by(node)) {
      reasons.push_back(~time_.By(upper, move - 1));
    }
    return reasons;
  }

  void FoundationShowsTheCardPlayed(Cnf& cnf) {
    cnf.Add({time_.At(deal_.base(0), 0)});
    for (int move = 0; move < time_.moves(); ++move) {
      std::map<int, Literals> by_rank;
      Literals nodes;
      for (const int card : time_.candidates(move)) {
        by_rank[deal_.rank(card)].push_back(time_.At(card, move));
        if (card < deal_.nodes()) nodes.push_back(time_.At(card, move));
      }
      std::map<int, Literal>& shows = shows_.emplace_back();
      for (const auto& [rank, cards] : by_rank) shows[rank] = cnf.AnyOf(cards);
      from_tableau_.push_back(cnf.AnyOf(nodes));
    }
    from_tableau_.push_back(kFalse);
  }

  void CardsWaitForThoseOnThem(Cnf& cnf) const {
    const auto waits = [&](int card, int upper) {
      for (int move = time_.first(card); move <= time_.last(card); ++move) {
        cnf.Add({~time_.By(card, move), time_.By(upper, move - 1)});
      }
    };
    for (int node = 0; node < deal_.nodes(); ++node) {
      for (const int upper : deal_.instance().covered_by(node)) waits(node, upper);
    }
    for (int run = 1; run <= deal_.draws(); ++run) waits(deal_.base(run), deal_.base(run - 1));
  }

  void NodesFitTheFoundation(Cnf& cnf) const {
    for (int node = 0; node < deal_.nodes(); ++node) {
      for (int move = time_.first(node); move <= time_.last(node); ++move) {
        const Literal played = time_.At(node, move);
        Literals tops;
        for (const int top : deal_.tops_for(deal_.rank(node))) {
          tops.push_back(Shows(top, move - 1));
          cnf.Add({~played, ~tops.back(), counts_.OnRank(node, top)});
          cnf.Add({~played, tops.back(), ~counts_.OnRank(node, top)});
        }
        cnf.Add({~played}, tops);
      }
    }
  }

  void CardsCarryTheNextMove(Cnf& cnf) const {
    for (int move = 0; move < time_.moves(); ++move) {
      const Literal followed = from_tableau_[move + 1];
      for (const int card : time_.candidates(move)) {
        cnf.Add({~time_.At(card, move), ~followed, counts_.Carries(card)});
        cnf.Add({~time_.At(card, move), followed, ~counts_.Carries(card)});
      }
      if (followed == kFalse) continue;
      for (const auto& [top, shown] : shows_[move]) {
        Literals next;
        for (const int rank : deal_.ranks_on(top)) next.push_back(Shows(rank, move + 1));
        cnf.Add({~shown, ~followed}, next);
      }
    }
  }

  void DrawsOnlyWhenStuck(Cnf& cnf) const {
    for (int move = 1; move < time_.moves(); ++move) {
      for (const auto& [top, shown] : shows_[move - 1]) {
        for (const int rank : deal_.ranks_on(top)) {
          for (const int node : deal_.nodes_of_rank(rank)) {
            cnf.Add({~time_.Made(move), from_tableau_[move], ~shown}, NotExposed(node, move));
          }
        }
      }
    }
  }

  void ExposedRivalsGoFirst(Cnf& cnf) const {
    for (int node = 0; node < deal_.nodes(); ++node) {
      for (const int rival : deal_.Rivals(node, cnf)) {
        for (int move = time_.first(node); move <= time_.last(node); ++move) {
          cnf.Add({~time_.At(node, move)}, NotExposed(rival, move));
        }
      }
    }
  }

  GolfOutlook deal_;
  Timeline time_;
  RankCounts counts_;
  std::vector<std::map<int, Literal>> shows_;  // By move, then rank.
  Literals from_tableau_;
};

}  // namespace

std::unique_ptr<Decoder> EncodeGolfTimeIndexed(const Instance& instance,
                                               const EncodingRequest& request, Cnf& cnf) {
  return std::make_unique<GolfTimeIndexed>(std::get<GolfInstance>(instance), request, cnf);
}

}  // namespace dealproof
