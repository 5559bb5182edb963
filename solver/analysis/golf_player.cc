// The Golf player takes a card whenever it notices one that fits, and looks a few cards ahead for
// the run that is longest, digs deepest and gets rid of awkward ranks. It does not see the stock,
// nor a face-down card before it has played the cards above.
#include <algorithm>
#include <span>
#include <vector>

#include "solver/analysis/players.h"

namespace dealproof {
namespace {

constexpr int kCardsAhead = 4;
constexpr int kCardsNoticedPerRank = 4;
constexpr int kCardValue = 2;           // A card is worth this, and its height.
constexpr int kEndRankValue = 6;        // More for an ace or a king that has only one neighbour.
constexpr int kCarelessness = 6;        // Up to this much is added to the value of each choice.
constexpr int kMovesPerOversight = 25;  // It draws without looking, where the rules allow.
constexpr int kMostHeight = 6;
constexpr size_t kMovesBetweenChecks = 16;

class GolfPlayer {
 public:
  GolfPlayer(const GolfInstance& instance, const std::vector<bool>& face_down, Random& random)
      : instance_(instance),
        random_(random),
        face_down_(face_down),
        covering_(instance.size()),
        height_(instance.size()),
        exposed_(instance.ranks() + 1) {
    for (int node = instance.size() - 1; node >= 0; --node) {
      covering_[node] = static_cast<int>(instance.covered_by(node).size());
      if (covering_[node] == 0) exposed_[instance.rank(node)].push_back(node);
      for (const int lower : instance.covers(node)) {
        height_[node] = std::clamp(height_[lower] + 1, height_[node], kMostHeight);
      }
    }
  }

  std::optional<GolfPlayOrder> Play(const StopSignal* stop) {
    GolfPlayOrder moves;
    moves.reserve(instance_.card_count());
    std::span<const Card> stock = instance_.stock();
    int top = instance_.foundation_rank();
    for (int left = instance_.size(); left > 0; top = instance_.rules().RankOf(moves.back().card)) {
      if (moves.size() % kMovesBetweenChecks == 0 && stop && stop->Check() != Limit::kNone) {
        return std::nullopt;
      }
      const bool overlooks = instance_.rules().draw == DrawRule::kAnyTime && !stock.empty() &&
                             random_.OneIn(kMovesPerOversight);
      if (const std::optional<Place> place = overlooks ? std::nullopt : Choose(top)) {
        const int node = Lift(*place);
        Uncover(node, true);
        moves.push_back({instance_.card(node), instance_.place(node)});
        --left;
      } else if (!stock.empty()) {
        moves.push_back({stock.front(), kFromStock});
        stock = stock.subspan(1);
      } else {
        break;
      }
    }
    return moves;
  }

 private:
  // Of an exposed card in exposed_.
  struct Place {
    int rank;
    int index;
  };

  // Of each rank that fits, the player notices the cards exposed last.
  template <typename Visit>
  void ForEachChoice(int top, const Visit& visit) const {
    for (const int rank : instance_.table().RanksOn(top)) {
      const int count = static_cast<int>(exposed_[rank].size());
      for (int i = std::max(0, count - kCardsNoticedPerRank); i < count; ++i) visit(Place{rank, i});
    }
  }

  std::optional<Place> Choose(int top) {
    std::optional<Place> choice;
    int choices = 0;
    ForEachChoice(top, [&](Place place) {
      choice = place;
      ++choices;
    });
    if (choices < 2) return choice;
    int best = -1;
    ForEachChoice(top, [&](Place place) {
      const int value = RunValue(place, kCardsAhead) + random_.Between(0, kCarelessness);
      if (value > best) choice = place;
      best = std::max(best, value);
    });
    return choice;
  }

  // Of the best visible run of up to `cards` cards that starts here.
  int RunValue(Place place, int cards) {
    const int node = exposed_[place.rank][place.index];
    int rest = 0;
    if (cards > 1) {
      Lift(place);
      Uncover(node, false);
      ForEachChoice(place.rank,
                    [&](Place next) { rest = std::max(rest, RunValue(next, cards - 1)); });
      Cover(node);
      std::vector<int>& exposed = exposed_[place.rank];
      exposed.insert(exposed.begin() + place.index, node);
    }
    const GolfRules& rules = instance_.rules();
    const bool end_rank = !rules.wrap && (place.rank == 1 || place.rank == rules.ranks);
    return kCardValue + height_[node] + (end_rank ? kEndRankValue : 0) + rest;
  }

  int Lift(Place place) {
    std::vector<int>& exposed = exposed_[place.rank];
    const int node = exposed[place.index];
    exposed.erase(exposed.begin() + place.index);
    return node;
  }

  void Uncover(int node, bool turns_up) {
    for (const int lower : instance_.covers(node)) {
      if (--covering_[lower] > 0 || (face_down_[lower] && !turns_up)) continue;
      exposed_[instance_.rank(lower)].push_back(lower);
    }
  }

  void Cover(int node) {
    for (const int lower : instance_.covers(node)) {
      if (covering_[lower]++ == 0 && !face_down_[lower]) exposed_[instance_.rank(lower)].pop_back();
    }
  }

  const GolfInstance& instance_;
  Random& random_;
  const std::vector<bool>& face_down_;
  std::vector<int> covering_;              // Per node: how many cards still lie on it.
  std::vector<int> height_;                // Per node: the longest chain of cards beneath it.
  std::vector<std::vector<int>> exposed_;  // Per rank.
};

}  // namespace

std::optional<GolfPlayOrder> PlayLikeAPerson(const GolfInstance& instance, Random& random,
                                             const StopSignal* stop) {
  const std::vector<bool> face_down(instance.size(), !instance.cards().slots.empty());
  return PlayLikeAPerson(instance, face_down, random, stop);
}

std::optional<GolfPlayOrder> PlayLikeAPerson(const GolfInstance& instance,
                                             const std::vector<bool>& face_down, Random& random,
                                             const StopSignal* stop) {
  return GolfPlayer(instance, face_down, random).Play(stop);
}

}  // namespace dealproof
