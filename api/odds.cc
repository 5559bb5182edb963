// Advise and Simulate.

#include <fmt/format.h>

#include <algorithm>

#include "api/calls.h"
#include "api/dealer.h"
#include "api/job.h"
#include "api/results.h"
#include "games/rules/the_game_position.h"
#include "proto/play_order_proto.h"
#include "solver/odds/advice.h"
#include "solver/odds/simulation.h"

namespace dealproof::api {
namespace {

constexpr size_t kPartsAhead = 4'096;
constexpr int kCardsPerPart = 2'000;  // In all its games: some milliseconds of the quick players.
constexpr size_t kBytesPerResponse = 1 << 20;

v1::Chance ChanceMessage(const odds::Chance& chance) {
  v1::Chance message;
  message.set_value(chance.value);
  message.set_low(chance.interval.low);
  message.set_high(chance.interval.high);
  message.set_exact(chance.exact);
  return message;
}

v1::MoveChance MoveChanceMessage(const odds::MoveChance& judged) {
  v1::MoveChance message;
  *message.mutable_move() = MoveOf(judged.step);
  *message.mutable_chance() = ChanceMessage(judged.chance);
  if (judged.cards_left) message.set_cards_left(*judged.cards_left);
  return message;
}

v1::AdviseResponse AdviceMessage(const odds::Advice& advice) {
  v1::AdviseResponse response;
  *response.mutable_chance() = ChanceMessage(advice.chance);
  response.set_no_chance(advice.chance.none());
  response.set_won(advice.won);
  for (const odds::MoveChance& move : advice.moves) *response.add_moves() = MoveChanceMessage(move);
  for (const Move& move : advice.line) *response.add_line() = MoveOf(move);
  response.set_estimates_for(std::string(advice.player));
  response.set_limit(LimitOf(advice.limit));
  for (const odds::Mistake& mistake : advice.mistakes) {
    v1::Mistake& written = *response.add_mistakes();
    written.set_number(mistake.number);
    *written.mutable_played() = MoveChanceMessage(mistake.played);
    *written.mutable_better() = MoveChanceMessage(mistake.better);
  }
  response.set_review_limit(LimitOf(advice.review_limit));
  v1::Statistics& statistics = *response.mutable_statistics();
  statistics.set_search(std::string(advice.method));
  statistics.set_work(advice.work);
  statistics.set_solve_seconds(advice.seconds);
  return response;
}

// The deals of a simulation: the request's own, or a range of numbers.
class SimulatedDeals {
 public:
  SimulatedDeals(const v1::SimulateRequest& request, const CallBudget& budget) {
    if (request.first_deal().empty() && request.last_deal().empty()) {
      if (request.instances().empty()) throw InputError("instances", "there is no deal to play");
      for (const v1::Instance& message : request.instances()) {
        given_.push_back(ReadInstance(message, budget, UnseenCards::kAllowed,
                                      fmt::format("instances[{}]", given_.size())));
      }
      count_ = given_.size();
      return;
    }
    if (request.instances_size() != 1) {
      throw InputError("instances", "a range of deals needs just one, with a preset and any rules");
    }
    std::tie(first_, count_) =
        ReadRange(request.instances(0), request.first_deal(), request.last_deal(), budget.limits);
    dealer_.emplace(request.instances(0), first_, budget);
  }

  uint64_t count() const { return count_; }
  std::string Name(uint64_t index) const { return ToDecimal(first_ + index); }
  Resolved Get(uint64_t index) const {
    return dealer_ ? dealer_->Deal(first_ + index) : given_[index];
  }
  int MostCards() const {
    int most = CardCount(Get(0).instance);
    for (const Resolved& deal : given_) most = std::max(most, CardCount(deal.instance));
    return std::max(most, 1);
  }

 private:
  std::vector<Resolved> given_;
  std::optional<Dealer> dealer_;
  DealNumber first_ = 1;
  uint64_t count_ = 0;
};

}  // namespace

void Advise(const v1::AdviseRequest& request, const CallBudget& budget,
            const Reply<v1::AdviseResponse>& reply) {
  const double queued = SecondsSince(budget.arrived);
  const Resolved resolved = ReadInstance(request.instance(), budget, UnseenCards::kAllowed);
  const Game game = GameOf(resolved.instance);
  RefuseEngineOptions(request.options());
  const Job job(request.options(), game, JobKind::kAnalysis, budget);
  const Position position = ReadPosition(request.played(), request.turn_ended(), game);
  const odds::Advice advice = job.Within(budget.stop, [&](const Budget& timed) {
    return odds::Advise(resolved.partial(), position, {request.exact(), request.with_review()},
                        timed);
  });
  ThrowIfCancelled(budget.stop);
  v1::AdviseResponse response = AdviceMessage(advice);
  response.mutable_statistics()->set_queued_seconds(queued);
  v1::Rules& rules = *response.mutable_rules() = RulesOf(resolved);
  if (advice.forgotten > 0) {
    rules.add_notes(
        fmt::format("{} of the deck's cards {} out of the game but not listed as gone, so the "
                    "chances are for a "
                    "player who does not remember {}",
                    advice.forgotten, advice.forgotten == 1 ? "is" : "are",
                    advice.forgotten == 1 ? "it" : "them"));
  }
  if (rules.the_game().has_first_player() && rules.the_game().first_player() == kAnyPlayer &&
      request.played().the_game().empty()) {
    rules.add_notes("any player may start; this is for player 1, who sees only one hand");
  }
  reply(response);
}

void Simulate(const v1::SimulateRequest& request, const CallBudget& budget,
              const Reply<v1::SimulateResponse>& reply) {
  const odds::Player player = ReadPlayer(request.player());
  const SimulatedDeals deals(request, budget);
  const uint64_t games = request.has_games() ? request.games() : 1;
  RequireInRange("games", static_cast<int64_t>(games), 1,
                 budget.limits.deals_per_call / static_cast<int64_t>(deals.count()));
  RefuseEngineOptions(request.options());
  const Job job(request.options(), GameOf(deals.Get(0).instance), JobKind::kOneOfMany, budget);
  const int threads = ReadThreads(request, budget.limits);

  const int cards = deals.MostCards();
  const uint64_t per_part = player == odds::Player::kBest ? 1 : std::max(1, kCardsPerPart / cards);
  const uint64_t parts = (games + per_part - 1) / per_part;
  const uint64_t count = deals.count() * parts;
  const size_t window = request.with_play_orders() ? 2 * std::max(1, threads) : kPartsAhead;
  std::vector<v1::DealGames> ahead(std::min<uint64_t>(count, window));
  const auto play = [&](uint64_t index, const StopSignal& stop) {
    const PartialDeal deal = deals.Get(index / parts).partial();
    v1::DealGames part;
    part.set_deal(deals.Name(index / parts));
    const uint64_t first = index % parts * per_part;
    for (uint64_t game = first; game < std::min(games, first + per_part); ++game) {
      const odds::PlayedGame played = job.Within(stop, [&](const Budget& timed) {
        try {
          return odds::PlayGame(deal, player, game, timed);
        } catch (const odds::OutOfEffort& out) {
          throw FailureAt(out.limit(), stop);
        }
      });
      part.set_games(part.games() + 1);
      part.set_wins(part.wins() + (played.cards_left == 0 ? 1 : 0));
      part.set_total_cards_left(part.total_cards_left() + played.cards_left);
      if (request.with_play_orders()) *part.add_play_orders() = ToProto(played.moves);
    }
    ahead[index % ahead.size()] = std::move(part);
  };

  WinTally tally;
  uint64_t wins = 0;  // These two are of the deal whose parts are coming in.
  uint64_t cards_left = 0;
  const auto send = [&](uint64_t index, uint64_t end) {
    while (index < end) {
      v1::SimulateResponse response;
      if (index == 0) *response.mutable_rules() = RulesOf(deals.Get(0));
      for (size_t bytes = 0; index < end && bytes < kBytesPerResponse; ++index) {
        const v1::DealGames& part = *response.add_deals() = ahead[index % ahead.size()];
        bytes += part.ByteSizeLong();
        wins += part.wins();
        cards_left += part.total_cards_left();
        if (index % parts < parts - 1) continue;
        tally.AddDeal(games, std::exchange(wins, 0), std::exchange(cards_left, 0));
      }
      if (index == count) *response.mutable_total() = ToProto(tally);
      reply(response);
    }
    return true;
  };
  budget.host.Run({.count = count,
                   .threads = threads,
                   .window = ahead.size(),
                   .compute = play,
                   .consume = send},
                  budget.stop);
}

}  // namespace dealproof::api
