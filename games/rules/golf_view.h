// Golf as the player sees it. There is no room in it for the stock's order or for a face-down card,
// so nothing that is computed from it can peek. Its nodes and steps are those of GolfPosition.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "games/rules/golf_position.h"

namespace dealproof {

class GolfView {
 public:
  // The deal before any move. `face_down` has an entry for each node; an exposed card is seen.
  GolfView(const GolfInstance& deal, const std::vector<bool>& face_down);

  const GolfRules& rules() const { return shape_->rules; }
  const MoveTable& table() const { return shape_->table; }
  int size() const { return static_cast<int>(cards_.size()); }
  int place(int node) const { return shape_->places[node]; }
  std::span<const int> covers(int node) const { return shape_->covers[node]; }

  Card card(int node) const { return cards_[node]; }  // kUnseenCard while it lies face down.
  int rank(int node) const { return rules().RankOf(cards_[node]); }
  int covering(int node) const { return covering_[node]; }  // How many cards lie on it.
  bool played(int node) const { return covering_[node] == kPlayed; }
  int cards_left() const { return cards_left_; }
  int face_down() const { return face_down_; }
  int top() const { return top_; }
  int stock() const { return stock_; }
  int hidden() const { return stock_ + face_down_; }

  // For each rank, the cards of the full deck that are neither shown nor known to be gone. Each
  // hidden card is equally likely to be any of them. A player who has forgotten some has more than
  // hidden().
  const std::vector<int>& unseen() const { return unseen_; }
  int unseen_count() const { return unseen_count_; }
  int forgotten() const { return unseen_count_ - hidden(); }

  // The nodes that may be played now, then kDrawStep if drawing is allowed. Empty once won.
  std::vector<int> LegalSteps() const;

  // What a step uncovers must be turned up before the next.
  void Play(int node);
  void TurnUp(int node, Card card);
  void Draw(Card card);

 private:
  static constexpr int kPlayed = -1;

  struct Shape {
    GolfRules rules;
    MoveTable table;
    std::vector<int> places;
    std::vector<std::vector<int>> covers;
  };

  void See(Card card);

  std::shared_ptr<const Shape> shape_;
  std::vector<Card> cards_;
  std::vector<int> covering_;
  std::vector<int> unseen_;
  int unseen_count_ = 0;
  int cards_left_;
  int face_down_;
  int top_;
  int stock_;
};

}  // namespace dealproof
