// What the Golf encodings know of a deal before they write a clause.
//
// Run s is the tableau cards played after s draws, and its base is the card that it starts on: the
// foundation card for run 0, and then each stock card. Cards are numbered as the tableau's nodes,
// followed by the bases. Playing on never leaves more cards, so every encoding draws the whole
// stock, and the decoder cuts what follows the last tableau card.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "encoder/encoder.h"

namespace dealproof {

class GolfOutlook {
 public:
  GolfOutlook(const GolfInstance& instance, Goal goal, Cnf& cnf);

  const GolfInstance& instance() const { return instance_; }
  bool must_win() const { return must_win_; }
  int nodes() const { return instance_.size(); }
  int draws() const { return static_cast<int>(instance_.stock().size()); }
  int cards() const { return nodes() + draws() + 1; }
  int base(int run) const { return nodes() + run; }

  int rank(int card) const;  // kEmptyFoundation for the base of run 0, if there is none.
  const std::string& name(int card) const { return names_[card]; }
  std::span<const std::string> names() const { return names_; }
  std::span<const int> nodes_of_rank(int rank) const { return nodes_of_rank_[rank]; }
  std::span<const int> cards_of_rank(int rank) const { return cards_of_rank_[rank]; }
  // Among the ranks in the deal: those that a node of `rank` fits on, and those that fit on `top`.
  std::span<const int> tops_for(int rank) const { return tops_for_[rank]; }
  std::span<const int> ranks_on(int top) const { return ranks_on_[top]; }

  // The runs that a card can be in, in order. With none, the first is past the last.
  std::span<const int> runs(int card) const { return runs_[card]; }
  int first_run(int card) const { return runs_[card].empty() ? draws() + 1 : runs_[card].front(); }
  int last_run(int card) const { return runs_[card].empty() ? -1 : runs_[card].back(); }

  bool ShareARun(int card, int other) const;

  // The nodes that cover this one, and a few of those that cover them in turn, nearest first.
  std::vector<int> CardsAbove(int node) const;

  // Whether it never harms the player that a card is uncovered sooner. It can forbid a draw when
  // drawing needs a stuck position.
  bool sooner_is_harmless() const {
    return instance_.rules().draw == DrawRule::kAnyTime || draws() == 0;
  }
  // One order of the nodes for all rules that swap two of a rank. Each such swap brings a preferred
  // node forward, so swapping ends, in a play order that keeps all the rules at once.
  bool Prefers(int node, int other) const;
  // The nodes that can take this node's place in any play order, whenever they are exposed. Of the
  // play orders with one score, some never plays a node while such a rival is exposed.
  std::vector<int> Rivals(int node, Cnf& cnf) const;

  // The moves for nodes and bases in the order played, without draws after the last node.
  GolfPlayOrder Moves(std::span<const int> cards) const;

 private:
  std::string Describe(int card) const;
  void IndexRanks();
  void FindRuns(Cnf& cnf);
  void DropRunsAfterCoveredCards();

  const GolfInstance& instance_;
  bool must_win_;
  std::vector<std::string> names_;
  std::vector<int> depths_;  // By node: the longest chain of cards under it.
  std::vector<std::vector<int>> nodes_of_rank_;
  std::vector<std::vector<int>> cards_of_rank_;
  std::vector<std::vector<int>> tops_for_;
  std::vector<std::vector<int>> ranks_on_;
  std::vector<std::vector<int>> runs_;
};

}  // namespace dealproof
