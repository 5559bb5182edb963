// Teaches the network of The Game by self-play, and prints its weights:
//
//   train-the-game solo|team GAMES RATE [WEIGHTS_TO_START_FROM] > solver/odds/the_game/solo.weights
//
// The target of each turn is a blend of how the game ended and what the network said after the next
// turns (temporal differences). The decks are shuffled here, so no numbered deal is trained on.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <memory>
#include <numeric>
#include <ranges>
#include <string>
#include <vector>

#include "games/rules/draft.h"
#include "solver/odds/the_game/learned_player.h"
#include "solver/odds/the_game/table.h"

namespace dealproof::odds {
namespace {

constexpr float kTrace = 0.6F;  // How much of a target comes from further on than the next turn.
constexpr size_t kLessonsKept = 50'000;
constexpr int kRepeats = 4;
constexpr int kGamesPerBlend = 25;

struct Lesson {
  Features features;
  float chance = 0;
  float cards_left = 0;
  bool after_experiment = false;  // Its turn began with a random card.
};

class Trainer {
 public:
  Trainer(bool team, const char* start) : team_(team) {
    std::ifstream stored(start ? start : "");
    learner_->ForEachWeight([&](float& weight) {
      int number = random_.Between(-600, 600);
      if (char comma = 0; start && !(stored >> number >> comma))
        throw InputError(start, "too short");
      weight = static_cast<float>(number) * Network::kWeightUnit;
    });
    if (!start) {
      for (auto& row : learner_->to_first) {
        for (float& weight : row) weight /= 40;
      }
    }
    *player_ = *learner_;
  }

  void Train(int games, float rate) {
    for (int game = 1; game <= games; ++game) {
      const float falling = rate * (1.02F - static_cast<float>(game) / static_cast<float>(games));
      for (int n = kRepeats * PlayGame(); n > 0; --n) {
        Learn(lessons_[random_.Below(static_cast<int>(lessons_.size()))], falling);
      }
      if (game % kGamesPerBlend == 0) Blend();
      if (game % std::max(1, games / 20) == 0) Report(game);
    }
  }

  void Print() {
    int count = 0;
    player_->ForEachWeight([&](const float& weight) {
      fmt::print("{},{}", std::lround(weight / Network::kWeightUnit),
                 ++count % 32 == 0 ? "\n" : "");
    });
    fmt::print("\n");
  }

 private:
  TheGameInstance Shuffled(bool expert, int players) {
    std::vector<int> deck(kBoxedCards.size());
    std::iota(deck.begin(), deck.end(), kBoxedCards.lowest);
    random_.Shuffle(deck);
    TheGameOptions options;
    options.players = players;
    return Complete({expert ? "the-game-expert" : "the-game", options}, deck);
  }

  // The table of a player who comes to the game now, and is told of only some played cards.
  TheGameTable Forgetting(TheGameView view) {
    const int percent = random_.OneIn(3) ? random_.Below(100) : 100;
    for (int card = kBoxedCards.lowest; card <= kBoxedCards.highest; ++card) {
      const bool shown = view.Holds(card) || std::ranges::count(view.tops, card) > 0;
      if (shown || view.IsUnseen(card) || random_.Below(100) >= percent) continue;
      view.unseen[card - kBoxedCards.lowest] = 1;
      ++view.unseen_count;
    }
    return {view, random_};
  }

  // Returns the number of new lessons.
  int PlayGame() {
    const bool expert = random_.OneIn(6);
    const int players = team_ ? random_.Between(2, 5) : 1;
    const int forgets_at = random_.OneIn(6) ? random_.Between(2, 40) : 0;
    const bool experiments = random_.OneIn(4);
    const TheGameInstance deal = Shuffled(expert, players);
    TheGameTable table(deal);
    LearnedPlayer player(*player_);
    Effort effort({});
    std::vector<Lesson> game;
    while (true) {
      const bool forgets = table.view().turn == forgets_at;
      if (forgets) table = Forgetting(table.view());
      const std::vector<TheGameStep> legal =
          experiments && random_.OneIn(20) ? table.view().LegalSteps() : std::vector<TheGameStep>();
      if (!legal.empty()) table.Take(legal[random_.Below(static_cast<int>(legal.size()))]);
      const JudgedTurn turn = player.Choose(table.view(), effort);
      for (const TheGameStep step : turn.steps) {
        if (step != kEndOfTurn) table.Take(step);
      }
      if (turn.steps.empty() || turn.steps.back() != kEndOfTurn) break;
      Lesson& lesson =
          game.emplace_back(Lesson{{}, turn.chance, turn.cards_left, forgets || !legal.empty()});
      const TurnScene scene(table.view());
      scene.Describe(scene.start(), lesson.features);
      table.Take(kEndOfTurn);
    }
    const int left = table.view().cards_left();
    if (!expert && forgets_at == 0 && !experiments) {
      ++games_[players];
      wins_[players] += left == 0 ? 1 : 0;
      left_[players] += left;
    }
    return Keep(game, left);
  }

  int Keep(std::vector<Lesson>& game, int left) {
    float chance = left == 0 ? 1 : 0;
    auto cards_left = static_cast<float>(left);
    bool follows = true;  // What came after this turn is what the player would have done.
    for (auto& lesson : game | std::views::reverse) {
      const float said_chance = std::exchange(lesson.chance, chance);
      const float said_left = std::exchange(lesson.cards_left, cards_left);
      if (follows) {
        lessons_.resize(std::min(kLessonsKept, lessons_.size() + 1));
        lessons_[next_lesson_++ % kLessonsKept] = lesson;
      }
      const float trace = follows ? kTrace : 0;
      chance = trace * chance + (1 - trace) * said_chance;
      cards_left = trace * cards_left + (1 - trace) * said_left;
      follows = !lesson.after_experiment;
    }
    return lessons_.empty() ? 0 : static_cast<int>(game.size());
  }

  // One step down the gradient of the cross-entropy of both outputs.
  void Learn(const Lesson& lesson, float rate) {
    Network& network = *learner_;
    const Network::Activity activity = network.Run(lesson.features);
    const float share_left =
        std::min(1.0F, lesson.cards_left / static_cast<float>(lesson.features.cards_left));
    const std::array<float, 2> at_outputs = {
        rate * (lesson.chance - Squashed(activity.outputs[Network::kWin])),
        rate * (share_left - Squashed(activity.outputs[Network::kShareLeft]))};
    const auto at_second = Descend(network.to_outputs, activity.second, at_outputs);
    const auto at_first = Descend(network.to_second, activity.first, at_second);
    for (int n = 0; n < lesson.features.size; ++n) {
      const auto [index, value] = lesson.features.entries[n];
      for (int i = 0; i < Network::kFirst; ++i) network.to_first[index][i] += value * at_first[i];
    }
  }

  // Corrects a layer by the errors after it, and returns those before it.
  template <size_t kInputs, size_t kOutputs>
  static std::array<float, kInputs> Descend(
      std::array<std::array<float, kOutputs>, kInputs + 1>& layer,
      const std::array<float, kInputs>& inputs, const std::array<float, kOutputs> errors) {
    std::array<float, kInputs> before = {};
    for (size_t i = 0; i <= kInputs; ++i) {
      const float input = i < kInputs ? inputs[i] : 1;
      if (input == 0) continue;
      if (i < kInputs) {
        before[i] = std::inner_product(errors.begin(), errors.end(), layer[i].begin(), 0.0F);
      }
      for (size_t o = 0; o < kOutputs; ++o) layer[i][o] += input * errors[o];
    }
    return before;
  }

  // The player follows a moving average of the learner, which is far less noisy.
  void Blend() {
    std::vector<float> learned;
    learner_->ForEachWeight([&](const float& weight) { learned.push_back(weight); });
    size_t next = 0;
    player_->ForEachWeight([&](float& weight) { weight += (learned[next++] - weight) / 16; });
  }

  void Report(int game) {
    std::string rates;
    for (int players = 1; players <= 5; ++players) {
      if (games_[players] == 0) continue;
      rates += fmt::format(" {:.1f}% won, {:.1f} left;", 100.0 * wins_[players] / games_[players],
                           1.0 * left_[players] / games_[players]);
    }
    fmt::print(stderr, "{} games:{}\n", game, rates);
    games_ = wins_ = left_ = {};
  }

  bool team_;
  Random random_{1};
  std::unique_ptr<Network> learner_ = std::make_unique<Network>();
  std::unique_ptr<Network> player_ = std::make_unique<Network>();
  std::vector<Lesson> lessons_;
  size_t next_lesson_ = 0;
  std::array<int, 6> games_ = {};
  std::array<int, 6> wins_ = {};
  std::array<int, 6> left_ = {};
};

}  // namespace
}  // namespace dealproof::odds

int main(int argc, char** argv) try {
  if (argc < 4) throw std::invalid_argument("usage: train-the-game solo|team GAMES RATE [WEIGHTS]");
  dealproof::odds::Trainer trainer(std::string(argv[1]) == "team", argc > 4 ? argv[4] : nullptr);
  trainer.Train(std::stoi(argv[2]), std::stof(argv[3]));
  trainer.Print();
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
