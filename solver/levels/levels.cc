// A level is found by climbing. A climb starts from a planted win, exchanges two cards, and keeps
// the exchange if the player's win rate comes nearer to the target. Games are what costs, so each
// rival plays only until it is clearly no better than the leader, and the nearer the leader is, the
// more games it takes to replace it. A climb that stalls gives way to a new one.
//
// Every choice rests on whole numbers, the four basic operations and square roots, all of which
// IEEE 754 rounds alike everywhere.

#include "solver/levels/levels.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "solver/levels/deck.h"
#include "solver/levels/practice.h"
#include "solver/odds/effort.h"
#include "solver/solve.h"

namespace dealproof::levels {
namespace {

// How hard the search tries. Games are in units of Order::games.
struct Pace {
  double near;      // To the target, in units of one over the root of Order::games.
  double settling;  // A level is taken once so many games say that it is near.
  double stalled;   // A climb ends after so many without a gain.
  double most;      // For one level.
};
constexpr Pace kQuickPace = {0.3, 5, 3, 200};
constexpr Pace kSlowPace = {0.5, 1.5, 2, 40};

constexpr int kStarts = 4;  // A climb's first rivals are other planted wins.
constexpr int64_t kFirstGames = 4;
constexpr double kLeastGames = 16;   // Of a leader.
constexpr double kErrorsToTell = 2;  // A leader's miss is known once it is so many standard errors.
constexpr double kErrorsOfDoubt = 1.2;  // A rival has the benefit of so many,
constexpr double kWorthwhile = 0.8;  // and plays on while it could get the cost down to this share.
constexpr double kGain = 0.9;        // A cost that falls to this share is a gain.
constexpr double kWeightOfACardLeft = 0.25;
constexpr double kOutOfReach = 0.05;
constexpr double kGamesPerSearch = 0.1;  // What a search counts as, in the units of Pace.
constexpr uint64_t kSearchNodes = 200'000;
constexpr size_t kSearchBytes = size_t{64} << 20;

struct Candidate {
  Arrangement cards;
  PartialDeal deal;
  uint64_t key = 0;
  std::shared_ptr<Practice> practice;
  std::optional<PlayOrder> win;
  std::optional<PlayOrder> loss;  // The latest.
  int64_t games = 0;
  int64_t wins = 0;
  int64_t cards_left = 0;

  double rate() const { return static_cast<double>(wins) / static_cast<double>(games); }
  // Of one game. It is never 0, however the games so far have gone.
  double variance() const {
    const double p = (static_cast<double>(wins) + 0.5) / static_cast<double>(games + 1);
    return p * (1 - p);
  }
  double error() const { return std::sqrt(variance() / static_cast<double>(games)); }
};

class LevelSearch {
 public:
  LevelSearch(const Order& order, uint64_t index, const Keys& avoided, const Budget& budget)
      : order_(order),
        avoided_(avoided),
        budget_(budget),
        pace_(PractisesQuickly(GameOf(order.model.instance), order.player) ? kQuickPace
                                                                           : kSlowPace),
        target_(order.curve.At(index)),
        random_(Hashed(Hashed(budget.seed, index), avoided.size())) {
    const auto* golf = std::get_if<GolfInstance>(&order.model.instance);
    deck_ = golf ? DeckOf(*golf, order.keeps_foundation)
                 : DeckOf(std::get<TheGameInstance>(order.model.instance));
  }

  std::optional<Level> Run() {
    bool settled = false;
    while (!settled && spent_ < Games(pace_.most)) settled = Climb();
    if (!nearest_) return std::nullopt;
    const Instance& instance = nearest_->deal.instance;
    Answer answer = {.verdict = Verdict::kWinnable, .moves = std::move(*nearest_->win)};
    answer.statistics.method = "a level's games";
    Level level = {instance, Replayed(instance, std::move(answer)).moves, target_};
    level.key = nearest_->key;
    uint64_t wins = 0;
    uint64_t cards_left = 0;
    for (uint32_t game = 0; game < order_.games; ++game) {
      const int left =
          odds::PlayGame(nearest_->deal, order_.player, game, Seeded(budget_.seed)).cards_left;
      wins += left == 0 ? 1 : 0;
      cards_left += left;
    }
    level.games.AddDeal(order_.games, wins, cards_left);
    level.out_of_reach = !settled && std::abs(level.games.win_rate() - target_) > kOutOfReach;
    return level;
  }

 private:
  int64_t Games(double units) const {
    return std::max(static_cast<int64_t>(units * order_.games), kFirstGames);
  }

  double Miss(const Candidate& one) const { return std::abs(one.rate() - target_); }

  // Where wins are too rare, the cards left in lost games show the way.
  double Weight(const Candidate& one) const {
    if (one.rate() >= target_) return 1;
    const auto lost = static_cast<double>(one.games - one.wins);
    return 1 + kWeightOfACardLeft * (static_cast<double>(one.cards_left) / lost - 1) *
                   (1 - one.rate() / target_);
  }
  double Cost(const Candidate& one) const { return Miss(one) * Weight(one); }

  // A level that takes long is let off with less.
  double Tolerance() const {
    const double used = static_cast<double>(spent_) / static_cast<double>(Games(pace_.most));
    return pace_.near * (1 + used) / std::sqrt(static_cast<double>(order_.games));
  }

  // The games that tell how far this one is from the target.
  int64_t Enough(const Candidate& one) const {
    const auto most = static_cast<double>(Games(pace_.settling));
    if (Miss(one) <= Tolerance()) return static_cast<int64_t>(most);
    const double games = kErrorsToTell * kErrorsToTell * one.variance() / (Miss(one) * Miss(one));
    return static_cast<int64_t>(std::min(std::max(games, kLeastGames), most));
  }

  // With the same memory on every server, since advice depends on it.
  Budget Seeded(uint64_t seed) const {
    return {.stop = budget_.stop, .work = budget_.work, .seed = seed};
  }

  Candidate CandidateOf(Arrangement cards) {
    PartialDeal deal = {deck_->Deal(cards), {}, order_.model.face_down};
    const uint64_t key = deck_->KeyOf(cards);
    std::shared_ptr practice = NewPractice(deal, order_.player, Seeded(random_.Next()));
    return {std::move(cards), std::move(deal), key, std::move(practice)};
  }

  void Play(Candidate& one, int64_t until) {
    for (; one.games < until; ++one.games, ++spent_) {
      odds::PlayedGame game = one.practice->Next();
      one.wins += game.cards_left == 0 ? 1 : 0;
      one.cards_left += game.cards_left;
      (game.cards_left == 0 ? one.win : one.loss) = std::move(game.moves);
    }
  }

  void PlayMore(Candidate& one, int64_t most) {
    Play(one, std::min(most, one.games + std::max(kFirstGames, one.games / 2)));
  }

  bool Beats(Candidate& rival, const Candidate& leader) {
    const double bar = Cost(leader);
    while (rival.games == 0 || rival.games < Enough(rival)) {
      PlayMore(rival, Games(pace_.settling));
      const double hope = std::max(0.0, Miss(rival) - kErrorsOfDoubt * rival.error());
      if (hope * Weight(rival) > std::max(kWorthwhile * bar, Tolerance()) && Cost(rival) > bar)
        return false;
      if (Miss(rival) <= Tolerance() && !Prove(rival)) return false;
    }
    return Cost(rival) <= bar;
  }

  // A deal that the player never wins needs a search for its proof.
  bool Prove(Candidate& one) {
    if (one.win) return true;
    const Budget limited = {budget_.stop, kSearchNodes, kSearchBytes};
    Answer answer = Solve(one.deal.instance, {.engine = Engine::kSearch}, limited);
    if (const Limit limit = budget_.Check(); limit != Limit::kNone) throw odds::OutOfEffort(limit);
    spent_ += Games(kGamesPerSearch);
    if (answer.verdict == Verdict::kWinnable) one.win = std::move(answer.moves);
    return one.win.has_value();
  }

  // Keeps it if it is winnable, new and the nearest so far. A start is kept only to fall back on.
  bool Offer(Candidate& one, bool settled) {
    const auto doubtful_miss = [&](const Candidate& any) { return Miss(any) + any.error(); };
    const bool has_rival = !settled && nearest_ && nearest_->games > kFirstGames;
    if (has_rival && doubtful_miss(*nearest_) <= doubtful_miss(one)) return false;
    if (avoided_.contains(one.key) || !Prove(one)) return false;
    nearest_ = one;
    return true;
  }

  Candidate Planted() {
    Start start = deck_->Plant(too_hard_, random_);
    Candidate planted = CandidateOf(std::move(start.cards));
    planted.win = std::move(start.win);
    return planted;
  }

  // True once the level is settled.
  bool Climb() {
    Candidate leader = Planted();
    Play(leader, kFirstGames);
    if (!nearest_) Offer(leader, false);
    double record = INFINITY;
    int64_t stalls_at = spent_ + Games(pace_.stalled);
    for (int round = 0; spent_ < std::min(stalls_at, Games(pace_.most)); ++round) {
      const int64_t before = spent_;
      while (leader.games < Enough(leader)) PlayMore(leader, Games(pace_.settling));
      stalls_at += spent_ - before;
      if (Miss(leader) <= Tolerance()) return Offer(leader, true);
      if (Cost(leader) < kGain * record) {
        record = Cost(leader);
        stalls_at = spent_ + Games(pace_.stalled);
      }
      Candidate rival = round < kStarts ? Planted() : Changed(leader);
      if (Beats(rival, leader)) {
        leader = std::move(rival);
        if (Miss(leader) <= Tolerance()) return Offer(leader, true);
      } else {
        Play(leader, std::min(leader.games + 1, Games(pace_.settling)));  // It may have been lucky.
      }
    }
    Offer(leader, false);
    too_hard_ = leader.rate() < target_ || !leader.win ? too_hard_ + 1 : 0;
    return false;
  }

  Candidate Changed(const Candidate& leader) {
    Arrangement cards = leader.cards;
    if (leader.rate() < target_ && !random_.OneIn(4)) {
      deck_->Ease(cards, leader.deal.instance, *leader.loss, random_);
    } else {
      deck_->Change(cards, random_);
    }
    return CandidateOf(std::move(cards));
  }

  const Order& order_;
  const Keys& avoided_;
  const Budget& budget_;
  const Pace pace_;
  const double target_;
  Random random_;
  std::unique_ptr<Deck> deck_;
  std::optional<Candidate> nearest_;
  int64_t spent_ = 0;  // Games.
  int too_hard_ = 0;   // How many climbs in a row have ended below the target.
};

}  // namespace

double Curve::At(uint64_t index) const {
  if (index == 0) return first;
  if (index + 1 == count) return last;
  return first + (last - first) * static_cast<double>(index) / static_cast<double>(count - 1);
}

uint32_t UsualGames(Game game, odds::Player player) {
  if (player == odds::Player::kBest) return 25;
  return game == Game::kTheGame && player == odds::Player::kGood ? 500 : 2'000;
}

std::optional<Level> Build(const Order& order, uint64_t index, const Keys& avoided,
                           const Budget& budget) {
  return LevelSearch(order, index, avoided, budget).Run();
}

}  // namespace dealproof::levels
