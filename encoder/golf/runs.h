// What the Golf encodings without move numbers share: a play order as one chain of cards for
// each base, in the variables of RunChoice, RankCounts, Landings and first_cards.h. It is a play
// order once the encoding rules out chains that close on themselves or go against the cover graph.
#pragma once

#include <span>
#include <vector>

#include "encoder/encoder.h"
#include "encoder/golf/first_cards.h"
#include "encoder/golf/landings.h"
#include "encoder/golf/outlook.h"
#include "encoder/golf/rank_counts.h"
#include "encoder/golf/run_choice.h"

namespace dealproof {

class GolfRuns : public Decoder {
 public:
  PlayOrder Decode(const Model& model) const override {
    return deal_.Moves(landings_.Chains(model));
  }
  Literal CardsLeftAtMost(int cards) const override { return counts_.CardsLeftAtMost(cards); }
  Literal DrawsAtMost(int draws) const override { return won_.By(draws); }

  GolfRuns(const GolfInstance& instance, const EncodingRequest& request, Cnf& cnf);

  const GolfOutlook& deal() const { return deal_; }
  const Landings& landings() const { return landings_; }
  std::span<const FirstCard> first_cards() const { return first_cards_; }
  Literal By(int card, int run) const { return runs_.By(card, run); }
  Literal In(int card, int run) const { return runs_.In(card, run); }
  Literal Played(int card) const { return runs_.Played(card); }

 private:
  bool MayLand(int node, int on) const;
  void LandingStaysInTheRun(Cnf& cnf) const;
  void NodesWaitForThoseOnThem(Cnf& cnf) const;
  void DrawsOnlyWhenStuck(Cnf& cnf) const;
  void RunsStartAtTheFirstFit(Cnf& cnf) const;

  GolfOutlook deal_;
  RunChoice runs_;
  RankCounts counts_;
  Landings landings_;
  std::vector<FirstCard> first_cards_;
  Ladder won_;
};

}  // namespace dealproof
