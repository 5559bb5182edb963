// An arrangement of The Game is its deck.

#include <algorithm>
#include <numeric>
#include <utility>

#include "solver/levels/deck.h"

namespace dealproof::levels {
namespace {

class NumberDeck final : public Deck {
 public:
  explicit NumberDeck(TheGameRules rules) : rules_(std::move(rules)) {}

  Instance Deal(const Arrangement& cards) const override {
    return TheGameInstance(rules_, cards, kNoLimits);
  }

  uint64_t KeyOf(const Arrangement& cards) const override {
    return std::accumulate(cards.begin(), cards.end(), uint64_t{0}, Hashed);
  }

  // A deck in the order of a win starts with its lowest and highest cards, for all to see. So it is
  // shuffled again: wholly at first, and less for each start that proved too hard.
  Start Plant(int too_hard, Random& random) const override {
    Arrangement cards = InOrderOfPlay(random);
    constexpr int kMostHalvings = 30;
    const int changes = 2 * rules_.cards.size() >> std::min(too_hard, kMostHalvings);
    for (int change = 0; change < changes; ++change) Change(cards, random);
    return {std::move(cards)};
  }

  void Change(Arrangement& cards, Random& random) const override {
    const int place = random.Below(rules_.cards.size());
    std::swap(cards[place], cards[random.Below(rules_.cards.size())]);
  }

  // A card that was left over is drawn earlier.
  void Ease(Arrangement& cards, const Instance& /*deal*/, const PlayOrder& lost,
            Random& random) const override {
    const auto& moves = std::get<TheGamePlayOrder>(lost);
    if (moves.empty()) return Change(cards, random);
    std::vector<bool> played(cards.size());
    for (const TheGameMove& move : moves) played[move.card - rules_.cards.lowest] = true;
    const int size = rules_.cards.size();
    int place = random.Below(size);
    while (played[cards[place] - rules_.cards.lowest]) place = random.Below(size);
    std::swap(cards[place], cards[random.Below(std::max(1, place))]);
  }

 private:
  // Each card goes to any pile, and the piles take theirs by turns.
  Arrangement InOrderOfPlay(Random& random) const {
    std::vector<std::vector<int>> last_first(rules_.piles.size());
    std::vector<int> turns;
    for (int card = rules_.cards.lowest; card <= rules_.cards.highest; ++card) {
      last_first[turns.emplace_back(random.Below(static_cast<int>(last_first.size())))].push_back(
          card);
    }
    for (size_t pile = 0; pile < last_first.size(); ++pile) {
      if (rules_.piles[pile].kind == PileKind::kAscending) std::ranges::reverse(last_first[pile]);
    }
    random.Shuffle(turns);
    Arrangement cards;
    for (const int pile : turns) {
      cards.push_back(last_first[pile].back());
      last_first[pile].pop_back();
    }
    return cards;
  }

  TheGameRules rules_;
};

}  // namespace

std::unique_ptr<Deck> DeckOf(const TheGameInstance& model) {
  return std::make_unique<NumberDeck>(model.rules());
}

}  // namespace dealproof::levels
