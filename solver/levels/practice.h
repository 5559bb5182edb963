// The games by which a level is built, as against those that measure it.
#pragma once

#include <memory>

#include "solver/odds/simulation.h"

namespace dealproof::levels {

class Practice {
 public:
  virtual ~Practice() = default;

  // Another game as PlayGame would play it, which may not have been replayed. Throws OutOfEffort.
  virtual odds::PlayedGame Next() = 0;
};

// Whether later games of a deal take only a few microseconds.
bool PractisesQuickly(Game game, odds::Player player);

// The deal has no stand-ins.
std::unique_ptr<Practice> NewPractice(const PartialDeal& deal, odds::Player player,
                                      const Budget& budget);

}  // namespace dealproof::levels
