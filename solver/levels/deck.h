// What the search for a level needs to know of a game: how its cards can be laid out and changed.
#pragma once

#include <climits>
#include <memory>
#include <optional>
#include <vector>

#include "games/rules/instance.h"
#include "games/rules/random.h"

namespace dealproof::levels {

// Every card of the full deck once, each as a number, in the order of the places that they take.
// All changes exchange cards, so a level always keeps to the deck.
using Arrangement = std::vector<int>;

struct Start {
  Arrangement cards;
  std::optional<PlayOrder> win;  // If one is known.
};

class Deck {
 public:
  virtual ~Deck() = default;

  virtual Instance Deal(const Arrangement& cards) const = 0;
  virtual uint64_t KeyOf(const Arrangement& cards) const = 0;

  // Draws a win at random, and lays the cards out for it. So many starts before it were too hard.
  virtual Start Plant(int too_hard, Random& random) const = 0;

  // Each exchanges two cards. The second chooses them so that this lost game might have gone on.
  virtual void Change(Arrangement& cards, Random& random) const = 0;
  virtual void Ease(Arrangement& cards, const Instance& deal, const PlayOrder& lost,
                    Random& random) const = 0;
};

std::unique_ptr<Deck> DeckOf(const GolfInstance& model, bool keeps_foundation);
std::unique_ptr<Deck> DeckOf(const TheGameInstance& model);

inline uint64_t Hashed(uint64_t hash, uint64_t next) {
  return Random(Random(hash).Next() + next).Next();
}

// For cards that are known to be within a model's limits.
inline constexpr InstanceLimits kNoLimits = {1 << 28, 1 << 28, INT_MAX, kMostPlayers};

}  // namespace dealproof::levels
