// Golf, move by move. The stock is one more column, whose cards fit on anything, so every win has
// the same length. Beside the variables of Timeline:
//
//   Shows(rank, move)    the foundation shows that rank after the move
//   FromTableau(move)    the move plays a tableau card
//
// GolfMoves states all the rules. But what a solver learns about one move it must learn again about
// the next, so each of the two encodings here adds redundant clauses that name no move.
#include <algorithm>
#include <map>

#include "encoder/golf/outlook.h"
#include "encoder/golf/rank_counts.h"
#include "encoder/golf/successor.h"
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
    windows.push_back({deal.name(node), first, last});
  }
  for (int node = deal.nodes() - 1; node >= 0 && deal.must_win(); --node) {
    for (const int lower : deal.instance().covers(node)) {
      windows[node].last = std::min(windows[node].last, windows[lower].last - 1);
    }
  }
  for (int run = 0; run <= deal.draws(); ++run) {
    windows.push_back(
        {deal.name(deal.base(run)), run + surely_before[run], run + maybe_before[run]});
  }
  return windows;
}

class GolfMoves : public Decoder {
 public:
  GolfMoves(const GolfInstance& instance, const EncodingRequest& request, Cnf& cnf)
      : deal_(instance, request.goal, cnf), time_(cnf, MoveWindows(deal_), !deal_.must_win()) {
    FoundationShowsTheCardPlayed(cnf);
    CardsWaitForThoseOnThem(cnf);
    NodesFitTheFoundation(cnf);
    if (instance.rules().draw == DrawRule::kWhenStuck) DrawsOnlyWhenStuck(cnf);
    if (request.symmetry_breaking) ExposedRivalsGoFirst(cnf);
  }

  PlayOrder Decode(const Model& model) const override { return deal_.Moves(time_.Decode(model)); }

 protected:
  const GolfOutlook& deal() const { return deal_; }
  const Timeline& time() const { return time_; }
  Literal FromTableau(int move) const {
    return move < time_.moves() ? from_tableau_[move] : kFalse;
  }
  Literal Shows(int rank, int move) const {
    const auto found = shows_[move].find(rank);
    return found == shows_[move].end() ? kFalse : found->second;
  }

 private:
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

  // Stated from both cards' sides, so that it propagates both ways in time.
  void NodesFitTheFoundation(Cnf& cnf) const {
    const auto shows_any = [&](std::span<const int> ranks, int move) {
      Literals any;
      for (const int rank : ranks) any.push_back(Shows(rank, move));
      return any;
    };
    for (int move = 1; move < time_.moves(); ++move) {
      for (const int card : time_.candidates(move)) {
        if (card >= deal_.nodes()) continue;
        cnf.Add({~time_.At(card, move)}, shows_any(deal_.tops_for(deal_.rank(card)), move - 1));
      }
      for (const auto& [top, shown] : shows_[move - 1]) {
        cnf.Add({~shown, ~FromTableau(move)}, shows_any(deal_.ranks_on(top), move));
      }
    }
  }

  void DrawsOnlyWhenStuck(Cnf& cnf) const {
    for (int move = 1; move < time_.moves(); ++move) {
      for (const auto& [top, shown] : shows_[move - 1]) {
        for (const int rank : deal_.ranks_on(top)) {
          for (const int node : deal_.nodes_of_rank(rank)) {
            cnf.Add({~time_.Made(move), FromTableau(move), ~shown}, NotExposed(node, move));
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
  std::vector<std::map<int, Literal>> shows_;  // By move, then rank.
  Literals from_tableau_;
};

// The moves, with RankCounts.
class GolfMovesWithCounts : public GolfMoves {
 public:
  GolfMovesWithCounts(const GolfInstance& instance, const EncodingRequest& request, Cnf& cnf)
      : GolfMoves(instance, request, cnf), counts_(deal(), deal().names(), PlayedNodes(), cnf) {
    for (int move = 0; move < time().moves(); ++move) {
      for (const int card : time().candidates(move)) {
        WhenPlayed(card, move, counts_.Carries(card), FromTableau(move + 1), cnf);
        if (card >= deal().nodes()) continue;
        for (const int top : deal().tops_for(deal().rank(card))) {
          WhenPlayed(card, move, counts_.OnRank(card, top), Shows(top, move - 1), cnf);
        }
      }
    }
  }

  Literal CardsLeftAtMost(int cards) const override { return counts_.CardsLeftAtMost(cards); }
  Literal DrawsAtMost(int draws) const override {
    if (draws >= deal().draws()) return kTrue;
    return ~time().By(deal().base(draws + 1), deal().nodes() + draws);
  }

 private:
  Literals PlayedNodes() const {
    Literals played(deal().nodes());
    for (int node = 0; node < deal().nodes(); ++node) played[node] = time().Played(node);
    return played;
  }

  // If the card is played at the move, the two literals are equal.
  void WhenPlayed(int card, int move, Literal one, Literal other, Cnf& cnf) const {
    cnf.Add({~time().At(card, move), ~one, other});
    cnf.Add({~time().At(card, move), one, ~other});
  }

  RankCounts counts_;
};

// The moves, with the whole successor encoding of the same play order.
class GolfMovesWithOrder : public GolfMoves {
 public:
  GolfMovesWithOrder(const GolfInstance& instance, const EncodingRequest& request, Cnf& cnf)
      : GolfMoves(instance, request, cnf), order_(instance, request, cnf) {
    for (int node = 0; node < deal().nodes(); ++node) {
      cnf.Add({~order_.Played(node), time().Played(node)});
      cnf.Add({order_.Played(node), ~time().Played(node)});
    }
    LandingIsTheNextMove(cnf);
  }

  Literal CardsLeftAtMost(int cards) const override { return order_.CardsLeftAtMost(cards); }
  Literal DrawsAtMost(int draws) const override { return order_.DrawsAtMost(draws); }

 private:
  void LandingIsTheNextMove(Cnf& cnf) const {
    for (const auto& [node, on, chosen] : order_.landings().all()) {
      for (int move = time().first(node) - 1; move <= time().last(node); ++move) {
        cnf.Add({~chosen, ~time().By(node, move), time().By(on, move - 1)});
        cnf.Add({~chosen, time().By(node, move), ~time().By(on, move - 1)});
      }
    }
  }

  GolfSuccessor order_;
};

}  // namespace

std::unique_ptr<Decoder> EncodeGolfTimeIndexed(const GolfInstance& instance,
                                               const EncodingRequest& request, Cnf& cnf) {
  return std::make_unique<GolfMovesWithOrder>(instance, request, cnf);
}

std::unique_ptr<Decoder> EncodeGolfTimeIndexedPlain(const GolfInstance& instance,
                                                    const EncodingRequest& request, Cnf& cnf) {
  return std::make_unique<GolfMovesWithCounts>(instance, request, cnf);
}

}  // namespace dealproof
