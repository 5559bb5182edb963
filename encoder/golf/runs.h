// What the Golf encodings without move numbers share: a play order as one chain of cards for
// each base. It is a play order once the encoding rules out chains that close on themselves or go
// against the cover graph. Beside the variables of RankCounts:
//
//   By(card, run)     the card is in that run or an earlier one
//   Landing::chosen   the node lands directly on the card
#pragma once

#include <span>
#include <vector>

#include "encoder/encoder.h"
#include "encoder/golf/outlook.h"
#include "encoder/golf/rank_counts.h"

namespace dealproof {

class GolfRuns : public Decoder {
 public:
  PlayOrder Decode(const Model& model) const override;
  Literal CardsLeftAtMost(int cards) const override { return counts_.CardsLeftAtMost(cards); }
  Literal DrawsAtMost(int draws) const override;

  struct Landing {
    int node;
    int on;  // A node or a base.
    Literal chosen;
  };

  GolfRuns(const GolfInstance& instance, const EncodingRequest& request, Cnf& cnf);

  const GolfOutlook& deal() const { return deal_; }
  const RankCounts& counts() const { return counts_; }
  std::span<const Landing> landings() const { return landings_; }
  Literal By(int card, int run) const { return run_[card].By(run); }
  Literal Played(int card) const { return run_[card].Ever(); }

 private:
  Literals PlayedNodes() const;
  bool MayLand(int node, int on) const;
  void EachNodeLandsOnACardOfItsOwn(Cnf& cnf);
  void LandingStaysInTheRun(Cnf& cnf) const;
  void NodesWaitForThoseOnThem(Cnf& cnf) const;
  void DrawsOnlyWhenStuck(Cnf& cnf) const;
  void RunsStartAtTheFirstFit(Cnf& cnf) const;

  GolfOutlook deal_;
  std::vector<Ladder> run_;
  RankCounts counts_;
  std::vector<Landing> landings_;
  Ladder won_;
};

}  // namespace dealproof
