#include "solver/levels/practice.h"

#include <absl/container/flat_hash_map.h>

#include <utility>

#include "solver/odds/golf/quick_player.h"

namespace dealproof::levels {
namespace {

class PlainPractice final : public Practice {
 public:
  PlainPractice(PartialDeal deal, odds::Player player, const Budget& budget)
      : deal_(std::move(deal)), player_(player), budget_(budget) {}

  odds::PlayedGame Next() override { return odds::PlayGame(deal_, player_, games_++, budget_); }

 private:
  PartialDeal deal_;
  odds::Player player_;
  Budget budget_;
  uint64_t games_ = 0;
};

// The player good spends its time on judging runs, and only then slips. Its games of one deal pass
// through the same few positions, so each position's runs are judged once.
class GolfPractice final : public Practice {
 public:
  GolfPractice(const PartialDeal& deal, const Budget& budget)
      : table_(std::get<GolfInstance>(deal.instance), deal.FaceDownNodes()),
        start_(table_.view()),
        golfer_(start_),
        effort_(budget),
        slips_(budget.seed) {}

  odds::PlayedGame Next() override {
    constexpr size_t kMostPositions = 50'000;
    if (known_.size() > kMostPositions) known_.clear();
    const odds::GolfWorld& world = table_.world();
    golfer_ = start_;
    GolfPlayOrder moves;
    moves.reserve(world.tableau.size() + world.stock.size());
    size_t stock = world.stock.size();
    uint64_t played = 0;  // A hash of the cards that have left, in any order.
    for (int top = 0;;) {
      const std::optional<int> step = golfer_.Choose(effort_, &slips_, &known_[played + top]);
      if (!step) return {std::move(moves), golfer_.cards_left()};
      golfer_.Take(*step, world);
      moves.push_back(step == kDrawStep
                          ? GolfMove{world.stock[--stock], kFromStock}
                          : GolfMove{world.tableau[*step], table_.view().place(*step)});
      played += Random(*step).Next();
      top = moves.back().card.rank;
    }
  }

 private:
  const odds::GolfTable table_;
  const odds::QuickGolfer start_;
  odds::QuickGolfer golfer_;
  odds::Effort effort_;
  Random slips_;
  absl::flat_hash_map<uint64_t, odds::QuickGolfer::JudgedRuns> known_;
};

}  // namespace

bool PractisesQuickly(Game game, odds::Player player) {
  return game == Game::kGolf && player == odds::Player::kGood;
}

std::unique_ptr<Practice> NewPractice(const PartialDeal& deal, odds::Player player,
                                      const Budget& budget) {
  if (!PractisesQuickly(GameOf(deal.instance), player)) {
    return std::make_unique<PlainPractice>(deal, player, budget);
  }
  return std::make_unique<GolfPractice>(deal, budget);
}

}  // namespace dealproof::levels
