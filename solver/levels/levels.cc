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
#include "solver/odds/effort.h"
#include "solver/solve.h"

namespace dealproof::levels {
namespace {

// These are in units of Order::games.
constexpr double kSettlingGames =
    1.5;                           // A level is taken once so many say that it is near the target.
constexpr double kMostGames = 40;  // For one level.
constexpr double kStalledGames = 2;  // A climb ends after so many without a gain.

constexpr double kFirstGames = 4;
constexpr double kDoubt = 1;    // A rival has the benefit of so many standard errors.
constexpr double kNear = 0.55;  // In units of one over the root of Order::games.
constexpr double kResolve = 4;
constexpr double kLeast = 16;
constexpr double kLeft = 0.25;
constexpr double kEase = 3;
constexpr double kGain = 0.8;
constexpr double kWiden = 0.5;
constexpr double kStarts = 4;
constexpr double kOutOfReach = 0.05;
constexpr uint64_t kSearchNodes = 200'000;
constexpr size_t kSearchBytes = size_t{64} << 20;

struct Candidate {
  Arrangement cards;
  PartialDeal deal;
  uint64_t key = 0;
  uint64_t seed = 0;  // Of its games.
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
        target_(order.curve.At(index)),
        random_(Hashed(Hashed(budget.seed, index), avoided.size())) {
    const auto* golf = std::get_if<GolfInstance>(&order.model.instance);
    deck_ = golf ? DeckOf(*golf, order.keeps_foundation)
                 : DeckOf(std::get<TheGameInstance>(order.model.instance));
  }

  std::optional<Level> Run() {
    bool settled = false;
    for (int attempt = 0; !settled && spent_ < Games(kMostGames); ++attempt)
      settled = Climb(attempt);
    if (!nearest_) return std::nullopt;
    const Instance& instance = nearest_->deal.instance;
    Answer answer = {.verdict = Verdict::kWinnable, .moves = std::move(*nearest_->win)};
    answer.statistics.method = "a level's games";
    Level level = {instance, Replayed(instance, std::move(answer)).moves, target_};
    level.key = nearest_->key;
    Candidate fresh = {.deal = nearest_->deal, .seed = budget_.seed};
    Play(fresh, order_.games);
    level.games.AddDeal(fresh.games, fresh.wins, fresh.cards_left);
    level.out_of_reach = !settled && Miss(fresh) > kOutOfReach;
    return level;
  }

 private:
  int64_t Games(double units) const {
    return std::max(static_cast<int64_t>(units * order_.games), static_cast<int64_t>(kFirstGames));
  }

  double Miss(const Candidate& one) const { return std::abs(one.rate() - target_); }

  // Where wins are too rare, the cards left in lost games show the way.
  double Weight(const Candidate& one) const {
    if (one.rate() >= target_) return 1;
    const auto lost = static_cast<double>(one.games - one.wins);
    return 1 +
           kLeft * (static_cast<double>(one.cards_left) / lost - 1) * (1 - one.rate() / target_);
  }
  double Cost(const Candidate& one) const { return Miss(one) * Weight(one); }

  // A level that takes long is let off with less.
  double Tolerance() const {
    const double used = static_cast<double>(spent_) / static_cast<double>(Games(kMostGames));
    return kNear * (1 + kWiden * used) / std::sqrt(static_cast<double>(order_.games));
  }

  // The games that tell how far this one is from the target.
  int64_t Enough(const Candidate& one) const {
    const auto most = static_cast<double>(Games(kSettlingGames));
    if (Miss(one) <= Tolerance()) return static_cast<int64_t>(most);
    const double games = kResolve * one.variance() / (Miss(one) * Miss(one));
    return static_cast<int64_t>(std::min(std::max(games, kLeast), most));
  }

  Candidate CandidateOf(Arrangement cards) {
    PartialDeal deal = {deck_->Deal(cards), {}, order_.model.face_down};
    const uint64_t key = deck_->KeyOf(cards);
    return {std::move(cards), std::move(deal), key, random_.Next()};
  }

  void Play(Candidate& one, int64_t until) {
    Budget seeded = budget_;
    seeded.seed = one.seed;
    seeded.memory = Budget().memory;
    for (; one.games < until; ++one.games, ++spent_) {
      odds::PlayedGame game = odds::PlayGame(one.deal, order_.player, one.games, seeded);
      one.wins += game.cards_left == 0 ? 1 : 0;
      one.cards_left += game.cards_left;
      (game.cards_left == 0 ? one.win : one.loss) = std::move(game.moves);
    }
  }

  void PlayMore(Candidate& one, int64_t most) {
    Play(one, std::min(most, one.games + std::max<int64_t>(kFirstGames, one.games / 2)));
  }

  bool Beats(Candidate& rival, const Candidate& leader) {
    const double bar = Cost(leader);
    while (rival.games == 0 || rival.games < Enough(rival)) {
      PlayMore(rival, Games(kSettlingGames));
      const double hope = std::max(0.0, Miss(rival) - kDoubt * rival.error());
      if (hope * Weight(rival) > std::max(kGain * bar, Tolerance()) && Cost(rival) > bar)
        return false;
    }
    return Cost(rival) <= bar;
  }

  // A deal that the player never wins needs a search for its proof.
  bool Prove(Candidate& one) {
    if (one.win) return true;
    const Budget limited = {budget_.stop, kSearchNodes, kSearchBytes};
    Answer answer = Solve(one.deal.instance, {.engine = Engine::kSearch}, limited);
    if (const Limit limit = budget_.Check(); limit != Limit::kNone) throw odds::OutOfEffort(limit);
    spent_ += Games(0.01);
    if (answer.verdict == Verdict::kWinnable) one.win = std::move(answer.moves);
    return one.win.has_value();
  }

  // Keeps it if it is winnable, new and the nearest so far.
  bool Offer(Candidate& one, bool settled) {
    const auto doubtful_miss = [&](const Candidate& any) { return Miss(any) + any.error(); };
    if (!settled && nearest_ && doubtful_miss(*nearest_) <= doubtful_miss(one)) return false;
    if (avoided_.contains(one.key) || !Prove(one)) return false;
    nearest_ = one;
    return true;
  }

  Candidate Planted(int attempt) {
    Start start = deck_->Plant(attempt, random_);
    Candidate planted = CandidateOf(std::move(start.cards));
    planted.win = std::move(start.win);
    return planted;
  }

  // True once the level is settled.
  bool Climb(int attempt) {
    Candidate leader = Planted(attempt);
    Play(leader, kFirstGames);
    if (!nearest_) Offer(leader, false);
    double record = INFINITY;
    int64_t stalls_at = spent_ + Games(kStalledGames);
    for (int round = 0; spent_ < std::min(stalls_at, Games(kMostGames)); ++round) {
      const int64_t before = spent_;
      while (leader.games < Enough(leader)) PlayMore(leader, Games(kSettlingGames));
      stalls_at += spent_ - before;
      if (Miss(leader) <= Tolerance()) return Offer(leader, true);
      if (Cost(leader) < 0.9 * record) {
        record = Cost(leader);
        stalls_at = spent_ + Games(kStalledGames);
      }
      Candidate rival = round < kStarts ? Planted(attempt) : Changed(leader);
      if (Beats(rival, leader)) {
        leader = std::move(rival);
        if (Miss(leader) <= Tolerance()) return Offer(leader, true);
      } else {
        Play(leader, std::min(leader.games + 1, Games(kSettlingGames)));  // It may have been lucky.
      }
    }
    Offer(leader, false);
    return false;
  }

  Candidate Changed(const Candidate& leader) {
    Arrangement cards = leader.cards;
    if (leader.rate() < target_ && random_.Below(4) < kEase) {
      deck_->Ease(cards, leader.deal.instance, *leader.loss, random_);
    } else {
      deck_->Change(cards, random_);
    }
    return CandidateOf(std::move(cards));
  }

  const Order& order_;
  const Keys& avoided_;
  const Budget& budget_;
  const double target_;
  Random random_;
  std::unique_ptr<Deck> deck_;
  std::optional<Candidate> nearest_;
  int64_t spent_ = 0;  // Games.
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
